// What a transaction lets out under a confinement. Without one, each of these changes nothing.
extension Transaction {
  package var confinement: Confinement? { options.confinement }

  package func admits(_ path: TreePath) -> Bool { confinement?.admits(path) != false }

  /// The files, as they are or were, as if there were only the admitted ones.
  package func reachableFiles(at moment: Moment? = nil, only path: TreePath? = nil) throws -> FileTree {
    let all: FileTree = try files(at: moment, only: path)
    guard let confinement else { return all }
    return FileTree(over: ConfinedFiles(base: all, confinement: confinement), limits: limits)
  }

  /// Gives a warning that names no files but these, and that a confined client may therefore hear too.
  package func warn(_ message: String, about paths: [TreePath]) {
    warn(message)
    if paths.allSatisfy(admits) { confinement?.onWarning(message) }
  }

  /// A step as far as it touches admitted files, or `nil` if it touches none. It is for showing, never for replaying.
  ///
  /// A step's name can quote any note, or a path on this machine. So only the acting author's own steps keep theirs.
  func shown(_ step: Step) -> Step? {
    guard let confinement else { return step }
    var shown: Step = step
    shown.changes = step.changes.map(self.shown)
    let changes: [FileChange] = shown.changes.filter(\.isAboutFile)
    guard !changes.isEmpty else { return nil }
    let isOwn: Bool = step.by != nil && step.by == (Document.actingAuthor ?? options.author)
    if !isOwn || !confinement.admits(step) { shown.name = Self.name(of: changes) }
    return shown
  }

  /// A file that moved in or out is seen to appear or to go.
  func shown(_ change: FileChange) -> FileChange {
    guard let confinement else { return change }
    var shown: FileChange = change
    shown.before = change.before.flatMap { confinement.admits($0) ? $0 : nil }
    shown.after = change.after.flatMap { confinement.admits($0) ? $0 : nil }
    return shown
  }

  func shown(_ edits: [FileEdit]) -> [FileDifference] {
    guard let confinement else { return edits.differences }
    func side(_ file: PlacedEntry?) -> PlacedEntry? { file.flatMap { confinement.admits($0) ? $0 : nil } }
    return edits.map { FileEdit(before: side($0.before), after: side($0.after)) }.differences
  }

  /// The same test, which is given only what is shown, and keeps no step that shows nothing.
  func confining(_ test: Listing.Test?) -> Listing.Test? {
    guard confinement != nil else { return test }
    return { records in
      let visible: [RecordedChange] = records.map {
        RecordedChange(step: $0.step, index: $0.index, change: self.shown($0.change))
      }
      .filter(\.change.isAboutFile)
      return try test?(visible) ?? Set(visible.map(\.step.id))
    }
  }

  private static func name(of changes: [FileChange]) -> String {
    guard changes.count == 1, let path = changes[0].versions.last?.path else { return "Edit of \(changes.count) files" }
    guard let before = changes[0].before else { return "Creation of \(path)" }
    if changes[0].isMove { return "Rename of \(before.path) to \(path)" }
    return "\(changes[0].after == nil ? "Deletion" : "Edit") of \(path)"
  }
}

/// A tree without what a confinement leaves out. A symbolic link keeps its name taken, and like any is never followed.
private struct ConfinedFiles: FileSource {
  let base: FileTree
  let confinement: Confinement

  func entry(at path: TreePath) throws -> FileEntry? {
    guard confinement.admits(path, isFolder: true), let entry = try base.entry(at: path) else { return nil }
    return confinement.admits(path, isFolder: entry.isFolder) ? entry : nil
  }

  func children(of folder: TreePath) throws -> [PlacedEntry] {
    guard confinement.admits(folder, isFolder: true) else { return [] }
    return try base.children(of: folder).filter { confinement.admits($0.path, isFolder: $0.entry.isFolder) }
  }
}
