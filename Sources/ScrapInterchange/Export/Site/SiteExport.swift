/// A static site that works from a folder: `index.html`, `style.css`, a page for each note under `notes/`, and the
/// attachments under `files/`.
enum SiteExport {
  static func make(_ job: ExportJob) throws -> ExportProduct {
    let layout = try SiteLayout(job)
    let pages: [NotePage] = try job.mapNotes { try NotePage($0, layout: layout) }
    var site = FileTree()
    try site.write(SiteStyle.text, to: SiteLayout.style)
    try site.write(FileContent(IndexPage(pages, title: job.title).html.bytes), to: SiteLayout.index)
    for page in pages {
      try site.set(FileEntry(.file(FileContent(page.html.bytes)), modified: page.note.modified), at: page.path)
    }
    for (path, file) in layout.files { try job.copy(path, to: file.path, in: &site) }
    return .folder(site)
  }

  /// A whole page at `path`, under a policy that lets it load only the site's own files and run only `script`.
  static func page(at path: TreePath, title: String, binding: HTML, main: HTML, script: String? = nil) -> HTML {
    let allowed: String =
      script.map { "'sha256-\(Data(Digest(of: Bytes($0.utf8)).bytes).base64EncodedString())'" } ?? "'none'"
    return """
      <!DOCTYPE html>
      <html>
      <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src \(text: allowed); \
      style-src 'self' file:; img-src 'self' file: data:; media-src 'self' file:; base-uri 'none'; form-action 'none'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="referrer" content="no-referrer">
      <title>\(text: title)</title>
      <link rel="stylesheet" href="\(text: SiteLayout.address(of: SiteLayout.style, from: path))">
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
    let query: String = tag.utf8.contains(where: \.isSpace) ? "tag:\"\(tag)\"" : "tag:\(tag)"
    let index: String = page == SiteLayout.index ? "" : SiteLayout.address(of: SiteLayout.index, from: page)
    return "<a class=\"tag\" href=\"\(text: index)#q=\(text: query.urlEncoded)\">#\(text: tag)</a> "
  }
}
