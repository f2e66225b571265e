/// The notepad's own files, and those of the libraries that it uses.
package struct PageFiles: Sendable {
  /// The libraries, as Debian's packages have them. An installed Scrap has copies in the page's folder.
  private static let libraries: Set<String> = ["codemirror", "katex"]
  private static let systemFolder: String = "/usr/share/javascript"
  /// KaTeX sizes some of its drawings with style attributes.
  private static let policy: String = """
    default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data:; \
    media-src 'self'; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'
    """

  private let folder: String

  /// Finds the files from where the program is: installed under a prefix, or built in a checkout.
  package init(besideProgram program: String) throws {
    let home: String = Disk.split(try Disk.resolve(program)).folder
    let places: [String] = ["\(home)/../share/scrap/notepad", "\(home)/../../../Notepad"]
    guard let found = places.first(where: { (try? Disk.status(of: "\($0)/index.html")) != nil }) else {
      throw ScrapError(
        .notFound, "the notepad's files are not in \(places[0])", hint: "\"make install\" puts them there")
    }
    folder = found
    guard response(for: ["codemirror", "lib", "codemirror.js"]).status == 200 else {
      throw ScrapError(.notFound, "the notepad needs CodeMirror 5", hint: "install the package libjs-codemirror")
    }
  }

  func response(for parts: [String]) -> HTTPResponse {
    if parts == ["styles", "note-text.css"] { return HTTPResponse(Bytes(ReadingView.style.utf8), kind: "css") }
    let path = TreePath(parts.isEmpty ? "index.html" : parts.joined(separator: "/"))
    guard !path.isHidden, (try? path.validate(Limits())) != nil else { return .notFound }
    let isLibrary: Bool = parts.first.map(Self.libraries.contains) == true
    for root in [folder] + (isLibrary ? [Self.systemFolder] : []) {
      guard let bytes = try? FileContent(contentsOf: Disk.resolve("\(root)/\(path)")).bytes() else { continue }
      var response = HTTPResponse(bytes, kind: path.extension)
      if parts.isEmpty {
        response.headers["Content-Security-Policy"] = Self.policy
        response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
      }
      return response
    }
    return .notFound
  }
}
