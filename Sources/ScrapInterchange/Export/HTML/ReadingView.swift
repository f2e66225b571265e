/// One note as HTML, for a page that has the other notes under "notes/" and the attachments under a folder of its own.
package final class ReadingView: PageLayout {
  /// The rules for what ``html(of:)`` makes, within `main`. The page has to set their colours and sizes.
  package static var style: String { SiteStyle.noteText }

  let source: FileTree
  let resolver: LinkResolver
  private let attachmentFolder: TreePath
  private var knownHeadings: [TreePath: Headings] = [:]

  package init(of files: FileTree, resolver: LinkResolver, attachmentFolder: TreePath) {
    source = files
    self.resolver = resolver
    self.attachmentFolder = attachmentFolder
  }

  package func html(of path: TreePath) throws -> String {
    let note: Note = try shownNote(at: path)
    let body = try NoteBody(note, limits: source.limits)
    var renderer = NoteRenderer(for: body, of: path, links: PageLinks(page: "page", layout: self), isEmbedded: false)
    let title: HTML = try body.heading.map { try renderer.title($0) } ?? "<h1 dir=\"auto\">\(text: note.title)</h1>\n"
    return String(utf8: title.bytes + (try renderer.render(body.rest)).bytes)
  }

  func page(of note: TreePath) -> TreePath? { Note.isNote(note) ? "notes/\(note)" : nil }

  func file(of attachment: TreePath) -> SiteLayout.File? {
    guard Note.isAttachment(attachment) else { return nil }
    return SiteLayout.File(path: "\(attachmentFolder)/\(attachment)", kind: attachment.extension.lowercased())
  }

  func shownNote(at path: TreePath) throws -> Note {
    Note(try source.noteText(at: path).withoutComments, modified: Date())
  }

  func headings(of note: TreePath) -> Headings? {
    knownHeadings[note] = knownHeadings[note] ?? (try? NoteBody(shownNote(at: note), limits: source.limits))?.headings
    return knownHeadings[note]
  }

  /// The limit for each page is all that one page needs.
  func reserve(_ size: Int) -> Bool { true }
}
