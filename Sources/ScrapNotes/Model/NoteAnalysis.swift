/// All that an index keeps of a note, from one parse. What cannot be read is left out and named in ``problem``.
package struct NoteAnalysis: Sendable {
  /// The keys whose values a search has from the summary, or that are no words of the writer's.
  private static let unsearchedKeys: Set<String> = [
    "title", "tags", "url", "id", "import-id", "created", "archived", "pinned",
  ]

  package var summary: NoteSummary
  /// Whether the id comes from the front matter rather than the path.
  package var hasOwnID: Bool
  /// The `created` key as it is written, since without a zone it means another moment wherever it is read.
  var declaredCreated: String?
  var aliases: [String]
  /// Holds ``Link/key(for:)`` of every file that the note may link to, and the keys of the names in its text.
  package var linkKeys: [String]
  /// The length of the text below the front matter, in UTF-8.
  package var bodyLength: Int
  /// The other values of the front matter, a paragraph each.
  var properties: String
  /// A bookmark's address, and where that led.
  var urls: [String]
  package var problem: String?

  package init(path: TreePath, bytes: Bytes, modified: Date, limits: Limits) {
    let text = NoteText(file: bytes, path: path, limits: limits)
    let outline: Outline = text.outline()
    hasOwnID = text.ownID != nil
    declaredCreated = text.frontMatter.string("created")
    aliases = text.frontMatter.aliases
    summary = NoteSummary(
      id: text.id, path: path, title: text.title(outline), tags: text.tags(outline),
      created: text.created ?? modified, modified: modified, isArchived: text.frontMatter.flag("archived"),
      isPinned: text.frontMatter.flag("pinned"), url: text.frontMatter.string("url"), itemCount: outline.tasks.count,
      doneCount: outline.tasks.count { $0.isChecked || $0.isCancelled }, preview: outline.preview)
    let addresses: [LinkAddress] = text.links(outline).compactMap(\.address) + text.mentions
    let paths: [TreePath] = (addresses + addresses.compactMap(\.literal)).map { TreePath($0.path) }
    linkKeys = Set(paths.map(Link.key(for:)) + Mention.keys(in: text.bytes)).sorted()
    properties = text.frontMatter.entries.filter { !Self.unsearchedKeys.contains($0.key) }
      .flatMap(\.value.scalars).filter { !$0.isNull }.map(\.text).joined(separator: "\n\n")
    urls = summary.url.map { [$0, text.frontMatter.string("final-url")].compactMap(\.self) } ?? []
    bodyLength = text.body.count
    problem =
      outline.failure.map { "\($0)" }
      ?? text.frontMatter.problem.map { ScrapError.invalidFrontMatter(path, $0).description }
  }
}
