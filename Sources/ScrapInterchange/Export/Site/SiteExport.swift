/// A static site that works from a folder: `index.html`, `style.css`, a page for each note under `notes/`, and the
/// attachments under `files/`. One with formulas has `katex/` too.
enum SiteExport {
  static func make(_ job: ExportJob) throws -> ExportProduct { try make(job, katex: KaTeX()) }

  static func make(_ job: ExportJob, katex: KaTeX?) throws -> ExportProduct {
    let layout = try SiteLayout(job, katex: katex)
    let pages: [NotePage] = try job.mapShownNotes(layout.notes) { try NotePage($0, layout: layout) }
    var site = FileTree()
    try site.write(SiteStyle.text, to: SiteLayout.style)
    try site.write(FileContent(IndexPage(pages, title: job.title).html.bytes), to: SiteLayout.index)
    for page in pages {
      try site.set(FileEntry(.file(FileContent(page.html.bytes)), modified: page.note.modified), at: page.path)
    }
    for (path, file) in layout.files { try job.copy(path, to: file.path, in: &site) }
    if pages.contains(where: \.hasFormulas) {
      for (path, bytes) in katex?.files ?? [:] { try site.write(FileContent(bytes), to: path) }
    }
    return .folder(site)
  }

  /// A whole page at `path`, under a policy that lets it load only the site's own files, and run only `script` and,
  /// if it `typesets`, KaTeX.
  static func page(
    at path: TreePath, title: String, binding: HTML, main: HTML, script: String? = nil, typesets: Bool = false
  ) -> HTML {
    func digest(_ bytes: Bytes) -> String { Data(Digest(of: bytes).bytes).base64EncodedString() }
    func address(_ file: TreePath) -> String { SiteLayout.address(of: file, from: path) }
    var allowed: String = script.map { "'sha256-\(digest(Bytes($0.utf8)))'" } ?? "'none'"
    var katex: HTML = ""
    if typesets {
      // A page from a folder cannot check a file's digest. No text can hold its own, so that serves as a nonce.
      let nonce: String = digest(main.bytes)
      allowed += " 'nonce-\(nonce)'"
      katex = """
        <link rel="stylesheet" href="\(text: address(KaTeX.style))">
        <script nonce="\(text: nonce)" src="\(text: address(KaTeX.script))"></script>

        """
    }
    return """
      <!DOCTYPE html>
      <html>
      <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src \(text: allowed); \
      style-src 'self' file:; img-src 'self' file: data:; media-src 'self' file:; font-src 'self' file:; \
      base-uri 'none'; form-action 'none'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="referrer" content="no-referrer">
      <title>\(text: title)</title>
      \(katex)<link rel="stylesheet" href="\(text: address(SiteLayout.style))">
      </head>
      <body>
      <nav>\(binding)</nav>
      <main>
      \(main)</main>
      \(script.map { "<script>\(HTML(trusting: $0))</script>\n" } ?? "")</body>
      </html>

      """
  }

  /// A link from a page to the index, searched for a tag.
  static func tagLink(_ tag: String, from page: TreePath) -> HTML {
    "<a class=\"tag\" href=\"\(text: search("tag", tag, from: page))\">#\(text: tag)</a> "
  }

  /// The address of the index, searched for one term.
  static func search(_ key: String, _ value: String, from page: TreePath) -> String {
    let query: String = value.utf8.contains(where: \.isSpace) ? "\(key):\"\(value)\"" : "\(key):\(value)"
    let index: String = page == SiteLayout.index ? "" : SiteLayout.address(of: SiteLayout.index, from: page)
    return "\(index)#q=\(query.urlEncoded)"
  }
}
