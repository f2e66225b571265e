/// Typesets a page's formulas in the browser, with the files of Debian's `libjs-katex`. Without those, a formula shows
/// as its TeX.
struct KaTeX: Sendable {
  static let folder: String = "/usr/share/javascript/katex"
  static let script: TreePath = "katex/katex.js"
  static let style: TreePath = "katex/katex.css"

  /// A formula that KaTeX cannot read keeps its TeX, and tells why when it is pointed at.
  static let start: String = """
    for (const formula of document.querySelectorAll(".formula")) {
      const typeset = document.createElement("span");
      try {
        katex.render(formula.textContent, typeset, { displayMode: formula.tagName === "DIV", strict: false, maxSize: 50 });
        formula.replaceChildren(typeset);
        formula.classList.add("typeset");
      } catch (error) {
        formula.title = error.message;
      }
    }
    """

  /// By their places in a site.
  let files: [TreePath: Bytes]

  /// `nil` if KaTeX is not installed in the folder.
  init?(in folder: String = KaTeX.folder) {
    func read(_ name: String) -> Bytes? { try? FileContent(contentsOf: Disk.resolve("\(folder)/\(name)")).bytes() }
    guard let script = read("katex.min.js"), let style = read("katex.min.css") else { return nil }
    var files: [TreePath: Bytes] = [Self.script: script, Self.style: style]
    // Every browser takes the first format that the style sheet offers.
    for font in String(utf8: style).fields(separatedBy: "()") where font.hasPrefix("fonts/") && font.hasSuffix(".woff2")
    {
      files[TreePath("katex/\(font)")] = read(font)
    }
    files["katex/copyright.txt"] = read("../../doc/libjs-katex/copyright")
    self.files = files
  }
}
