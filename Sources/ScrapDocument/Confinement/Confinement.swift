/// The part of a document that another program may see and change: the visible files in one folder.
///
/// A document that is opened with one still records every outside edit. Four places ask it, and no verb does:
///
/// - `Transaction.check` refuses each edit that it does not admit.
/// - Notes are found, read and edited in ``Transaction/reachableFiles(at:only:)``, and listed from a catalog of the same.
/// - Steps and differences leave a transaction by way of `shown`.
/// - Errors and warnings are mere words, so they are withheld unless their facts show them to be harmless.
package struct Confinement: Sendable {
  package let folder: TreePath
  package let allowsWrites: Bool
  /// Takes the warnings that are about admitted files alone.
  let onWarning: @Sendable (String) -> Void

  package init(folder: TreePath, allowsWrites: Bool, onWarning: @escaping @Sendable (String) -> Void) {
    self.folder = folder
    self.allowsWrites = allowsWrites
    self.onWarning = onWarning
  }

  package func admits(_ path: TreePath) -> Bool {
    path.isInside(folder) && !path.isHidden && path != Layout.manifest && path != "mimetype"
  }

  /// A folder is admitted also if it leads to the admitted ones.
  func admits(_ path: TreePath, isFolder: Bool) -> Bool {
    admits(path) || (isFolder && (path == folder || folder.isInside(path)))
  }

  func admits(_ file: PlacedEntry) -> Bool {
    file.entry.linkTarget == nil && admits(file.path, isFolder: file.entry.isFolder)
  }

  func admits(_ version: FileVersion) -> Bool {
    if case .link = version.value { false } else { admits(version.path, isFolder: version.value == nil) }
  }

  func admits(_ step: Step) -> Bool { step.changes.allSatisfy { $0.versions.allSatisfy(admits) } }

  /// Throws unless the edits may be made.
  package func check(_ edits: [FileEdit]) throws {
    guard allowsWrites else { throw ScrapError(.invalid, "the document is open for reading only") }
    guard edits.allSatisfy({ [$0.before, $0.after].compactMap(\.self).allSatisfy(admits) }) else {
      throw ScrapError(
        .invalid, "that would change something outside \(name), so nothing was changed",
        hint: "paths start at the top of the document, and must stay in \(name)")
    }
  }

  /// What messages call the admitted files.
  package var name: String { folder.isRoot ? "the visible files" : "\(folder)/" }

  /// The error with each step called by its label alone, or `nil` if it may tell of what is not admitted.
  ///
  /// The kinds that pass are those that finding and editing admitted notes can cause. Any file can cause the others.
  package func shown(_ error: ScrapError) -> ScrapError? {
    let harmless: [ScrapError.Code] = [.notFound, .ambiguous, .invalid, .alreadyExists, .conflict, .nothingToUndo]
    guard harmless.contains(error.code), error.systemCode == nil, error.paths.allSatisfy(admits) else { return nil }
    guard let step = error.step else { return error }
    let places: String = error.conflicts.prefix(5).map(\.description).joined(separator: "; ")
    let reason: String = places.isEmpty ? "it came from another copy of the document" : "\(places) since"
    return ScrapError(error.code, "cannot go back over step \(step.label): \(reason)")
  }
}
