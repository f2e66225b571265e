/// The first page of a site: a search box, the folders and tags, and a row for each note.
struct IndexPage {
  let html: HTML

  /// Lists pinned notes first and archived ones last, and otherwise the latest first.
  init(_ pages: [NotePage], title: String) {
    func rank(_ note: Note) -> Int { note.isArchived ? 2 : note.isPinned ? 0 : 1 }
    func key(_ note: Note) -> (Int, Int, TreePath) { (rank(note), -note.modified.unixSeconds, note.path) }
    let rows = HTML(pages.sorted { key($0.note) < key($1.note) }.map(Self.row))
    let tags: [HTML] = Self.tags(of: pages).map { SiteExport.tagLink($0, from: SiteLayout.index) }
    html = SiteExport.page(
      at: SiteLayout.index, title: title,
      binding:
        "<span id=\"count\" role=\"status\">\(pages.count) note\("s", if: pages.count != 1)</span>",
      main: """
        <header>
        <h1 dir="auto">\(text: title)</h1>
        <div id="finder" role="search" hidden>
        <figure><input id="search" type="search" placeholder="Search" aria-label="Search the notes">
        <section id="folders" class="details" aria-label="Folders">\(Self.folders(of: pages))</section>
        <section id="tags" class="details">\(HTML(tags))</section></figure>
        </div>
        </header>
        <ul id="notes">
        \(rows)</ul>

        """, script: SiteScript.text)
  }

  /// Each folder with the number of notes in it, at any depth. The script shows those within the one that is chosen.
  private static func folders(of pages: [NotePage]) -> HTML {
    let counts: [TreePath: Int] = Dictionary(pages.flatMap(\.note.path.ancestors).map { ($0, 1) }, uniquingKeysWith: +)
    return HTML(
      counts.sorted { (Folding.key($0.key.description), $0.key) < (Folding.key($1.key.description), $1.key) }.map {
        folder, count in
        let address: String = SiteExport.search("in", folder.description, from: SiteLayout.index)
        return """
          <a class="folder" href="\(text: address)" data-path="\(text: folder.description)">\(text: folder.name) \
          <small>\(count)</small></a>

          """
      })
  }

  /// Each tag once, the most used first.
  private static func tags(of pages: [NotePage]) -> [String] {
    Dictionary(grouping: pages.flatMap(\.note.tags), by: Folding.key).values
      .sorted { ($1.count, $0[0]) < ($0.count, $1[0]) }.map { $0[0] }
  }

  private static func row(for page: NotePage) -> HTML {
    let note: Note = page.note
    let site: String? = note.url.flatMap { URL(string: $0)?.host() }
    let labels: [String] = [
      note.isArchived ? "archived" : nil, note.progress, site, note.path.parent.description.nonEmpty,
    ].compactMap { $0 }
    let picture: HTML =
      page.picture.map {
        "<img src=\"\(text: SiteLayout.address(of: $0, from: SiteLayout.index))\" alt=\"\" loading=\"lazy\">"
      } ?? ""
    return """
      <li\(" class=\"pinned\"", if: note.isPinned) data-tags="\(text: note.tags.joined(separator: "\n"))" \
      data-folder="\(text: note.path.parent.description)" \
      data-text="\(text: page.words)\(text: note.url.map { " " + $0 } ?? "")">
      <p><a href="\(text: SiteLayout.address(of: page.path, from: SiteLayout.index))">\(text: note.title)</a>\
      <small>\(note.modified.timeElement)</small></p>
      <p>\("<small>\(text: labels.joined(separator: " · "))</small>", if: !labels.isEmpty)\
      <span class="preview">\(text: String(page.words.prefix(160)))</span></p>\(picture)
      </li>

      """
  }
}
