import Synchronization

/// One run of an export: the files that may go out, and the account of those that did.
///
/// Formats reach attachments only through it, so no link in a note can pull in the history or an unselected note.
final class ExportJob: Sendable {
  let files: FileTree
  let title: String
  /// The last name of the destination.
  let name: String
  /// The selected notes, in order of path.
  let notes: [TreePath]
  let links: LinkResolver
  let options: FileOptions
  let isWhole: Bool
  /// All that the document holds, but for its own workings.
  private let entries: [PlacedEntry]
  private let allAttachments: Set<TreePath>
  /// The files that went out, and the causes for those that did not.
  private let account: Mutex<(taken: Set<TreePath>, reasons: [TreePath: String])> = Mutex(([], [:]))
  /// Whether the notes went out as their readers see them, rather than as they are written.
  private let isForReaders: Atomic<Bool> = Atomic(false)

  init(_ files: FileTree, title: String, notes: [TreePath]?, name: String, options: FileOptions) throws {
    self.files = files
    self.title = title
    self.name = name
    self.options = options
    isWhole = notes == nil
    entries = try files.walk { !Self.isPrivate($0.path) }
    let visible: [TreePath] = entries.filter { $0.entry.content != nil && !$0.path.isHidden }.map(\.path)
    let allNotes: Set<TreePath> = Set(visible.filter(Note.isNote))
    if let missing = notes?.first(where: { !allNotes.contains($0) }) { throw ScrapError.notAnExportableNote(missing) }
    self.notes = (notes.map(Set.init) ?? allNotes).sorted()
    allAttachments = Set(visible).subtracting(allNotes)
    links = LinkResolver(paths: visible, names: try files.names(ofNotesAmong: visible, options: options))
  }

  /// What went out. In an export of the whole document, all else that is visible is named with its cause.
  func report(for product: ExportProduct) throws -> ExportReport {
    let cause: ScrapError = if case .file = product { .holdsOnlyText } else { .unlinked }
    var (taken, reasons): (Set<TreePath>, [TreePath: String]) = account.withLock { $0 }
    for path in try attachments() where !taken.contains(path) { reasons[path] = reasons[path] ?? cause.description }
    for item in entries
    where isWhole && item.entry.linkTarget != nil && !item.path.isHidden && !taken.contains(item.path) {
      reasons[item.path] = ScrapError.symbolicLink.description
    }
    return ExportReport(
      noteCount: notes.count(where: taken.contains), attachmentCount: allAttachments.intersection(taken).count,
      leftOut: reasons.sorted { $0.key < $1.key }.map { Remark(name: $0.description, cause: $1) },
      sensitive: isForReaders.load(ordering: .relaxed)
        ? [] : try PrivateMatter.remarks(on: entries.filter { taken.contains($0.path) }, options: options))
  }

  /// The attachments that a note links to, in order.
  func attachments(of note: TreePath) throws -> [TreePath] {
    try Link.all(in: note, of: files, resolver: links).compactMap(\.target).filter(allAttachments.contains)
  }

  /// Every attachment or, for some of the notes, those that they link to.
  func attachments() throws -> [TreePath] {
    if isWhole { return allAttachments.sorted() }
    // A note that cannot be read is reported by the format that tries to.
    let linked: [[TreePath]] = try options.parallelMap(notes) { (try? attachments(of: $0)) ?? [] }
    return Set(linked.joined()).sorted()
  }

  /// Reads and transforms the notes on all cores. One for which that fails is left out, with the cause.
  func mapNotes<Result: Sendable>(_ transform: @Sendable (Note) throws -> Result) throws -> [Result] {
    try map(notes) { try transform(Note(at: $0, in: files)) }
  }

  /// The same for some of the notes, without their comments.
  func mapShownNotes<Result: Sendable>(_ notes: [TreePath], _ transform: @Sendable (Note) throws -> Result) throws
    -> [Result]
  {
    isForReaders.store(true, ordering: .relaxed)
    return try map(notes) { try transform(shownNote(at: $0)) }
  }

  /// A note without its comments.
  func shownNote(at path: TreePath) throws -> Note {
    Note(try files.noteText(at: path).withoutComments, modified: try files.entry(at: path)?.modified ?? Date())
  }

  private func map<Result: Sendable>(_ notes: [TreePath], _ transform: @Sendable (TreePath) throws -> Result) throws
    -> [Result]
  {
    try options.parallelMap(Array(notes.enumerated())) { index, path -> Result? in
      try options.report("Exporting", index, of: notes.count)
      do {
        let result: Result = try transform(path)
        take(path)
        return result
      } catch let error as ScrapError {
        record(error, about: path)
        return nil
      }
    }.compactMap { $0 }
  }

  /// Puts a file into the product with its time and permissions. Its content is read when that is written.
  func copy(_ path: TreePath, to destination: TreePath, in product: inout FileTree) throws {
    guard let entry = try files.entry(at: path) else { throw ScrapError.noSuchFile(path) }
    try product.set(entry, at: destination)
    take(path)
  }

  /// What a whole document holds besides notes and attachments: folders, hidden files and links that stay inside.
  var otherEntries: [TreePath] {
    entries.filter { item in
      isWhole && (item.entry.linkTarget.map(item.path.keepsInside) ?? (item.entry.isFolder || item.path.isHidden))
    }.map(\.path)
  }

  /// Records why a file, or a part of it, is left out.
  func record(_ cause: ScrapError, about path: TreePath) { account.withLock { $0.reasons[path] = cause.description } }

  /// Whether any of the document's files lies on disk within a folder.
  func hasFiles(in folder: String) -> Bool {
    entries.contains { item in
      let location: String? = (item.entry.content?.source as? DiskContent).flatMap { try? Disk.resolve($0.path) }
      return location.map { TreePath($0).isInside(TreePath(folder)) || $0 == folder } == true
    }
  }

  private func take(_ path: TreePath) { _ = account.withLock { $0.taken.insert(path) } }

  private static func isPrivate(_ path: TreePath) -> Bool {
    path == "manifest.json" || path == "mimetype" || path.isLitter
  }
}
