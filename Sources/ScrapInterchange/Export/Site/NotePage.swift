/// The page of one note, and what the index needs to know of it.
struct NotePage: Sendable {
  let note: Note
  /// The page's place in the site.
  let path: TreePath
  let html: HTML
  /// The note's words on one line.
  let words: String
  /// A bookmark's preview, in the site.
  let picture: TreePath?
  let hasFormulas: Bool

  init(_ note: Note, layout: SiteLayout) throws {
    guard let path = layout.pages[note.path] else { throw ScrapError.noSuchFile(note.path) }
    let links = PageLinks(page: path, layout: layout)
    let body = try NoteBody(note, limits: links.limits)
    var renderer = NoteRenderer(for: body, of: note.path, links: links, isEmbedded: false)
    let header: HTML = try body.heading.map { try renderer.title($0) } ?? "<h1 dir=\"auto\">\(text: note.title)</h1>\n"
    let text: HTML = try renderer.render(body.rest)
    let index: String = SiteLayout.address(of: SiteLayout.index, from: path)
    let folder: String = note.path.parent.description
    let folderLink: HTML = "<a href=\"\(text: SiteExport.search("in", folder, from: path))\">\(text: folder)</a>"
    hasFormulas = links.hasFormulas
    let typesets: Bool = hasFormulas && layout.katex != nil
    html = SiteExport.page(
      at: path, title: note.title,
      binding:
        "<a href=\"\(text: index)\">\(text: layout.job.title)</a><span>\(folderLink, if: !folder.isEmpty)</span>",
      main: "<article>\n<header>\n\(header)\(Self.details(of: note, at: path))</header>\n\(text)</article>\n",
      script: typesets ? KaTeX.start : nil, typesets: typesets)
    self.note = note
    self.path = path
    words = String(utf8: renderer.words).singleSpaced
    picture = note.url == nil ? nil : links.firstPicture
  }

  private static func details(of note: Note, at path: TreePath) -> HTML {
    let tags = HTML(note.tags.map { SiteExport.tagLink($0, from: path) })
    let state = HTML(
      [note.progress, note.isArchived ? "archived" : nil].compactMap { $0.map { "<span>\(text: $0)</span> " } })
    var html: HTML = "<p class=\"details\">\(note.modified.timeElement) \(state)\(tags)</p>\n"
    if let url = note.url {
      html += "<p>\(url.safeAddress.map { "<a href=\"\(text: $0)\">\(text: $0)</a>" } ?? "\(text: url)")</p>\n"
    }
    return html
  }
}

extension Note {
  /// How far the checklist has come, if there is one.
  var progress: String? {
    checklist.items.isEmpty
      ? nil : "\(checklist.items.count { $0.isChecked || $0.isCancelled }) of \(checklist.items.count) done"
  }
}

extension Date {
  /// The day in UTC, as in "9 Mar 2026".
  var timeElement: HTML {
    let months: [String] = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".fields(separatedBy: " ")
    let parts: [Int] = iso8601.fields(separatedBy: "-T").prefix(3).compactMap { Int($0) }
    return "<time datetime=\"\(text: iso8601)\">\(parts[2]) \(text: months[parts[1] - 1]) \(parts[0])</time>"
  }
}
