/// Where rendered pages find the other notes and the attachments of a document.
protocol PageLayout: AnyObject {
  var source: FileTree { get }
  var resolver: LinkResolver { get }

  /// Where a note's page is, or `nil` if it has none.
  func page(of note: TreePath) -> TreePath?
  /// Where an attachment is, or `nil` if pages cannot reach it.
  func file(of attachment: TreePath) -> SiteLayout.File?
  /// A note without its comments.
  func shownNote(at path: TreePath) throws -> Note
  /// The headings of a note that a link names one of, or `nil` if it cannot be read.
  func headings(of note: TreePath) -> Headings?
  /// Whether there is room for this many more bytes of embedded files.
  func reserve(_ size: Int) -> Bool
}
