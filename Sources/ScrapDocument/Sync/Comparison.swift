/// Works out what another copy did to each file since the two came apart: from steps, or else from content.
struct Comparison {
  private let other: Copy
  private let session: Session
  private let divergence: Divergence
  /// For each path, every version that this copy's steps tell of the file that has been there, oldest first.
  private var versions: [TreePath: [FileVersion]] = [:]
  /// The contents that their steps tell of at each path.
  private var theirValues: [TreePath: Set<FileVersion.Value?>] = [:]

  init(of other: Copy, with session: Session, steps: [Step], divergence: Divergence) {
    (self.other, self.session, self.divergence) = (other, session, divergence)
    // Of a merge that was undone, only the versions that it went back to are this copy's.
    let merges: Set<Step.ID> = Set(steps.filter { $0.merged.contains(where: divergence.undone.contains) }.map(\.id))
    let own: [Step] = steps.filter { !divergence.undone.contains($0.id) }.map { step in
      guard merges.contains(step.command) else { return step }
      var rest: Step = step
      rest.changes = step.kind == .undo ? step.changes.map { FileChange(before: $0.after, after: $0.after) } : []
      return rest
    }
    for all in Lineage.all(in: own).map({ $0.changes.flatMap(\.change.versions) }) {
      for path in Set(all.map(\.path)) { versions[path] = all }
    }
    for version in other.steps.flatMap(\.changes).flatMap(\.versions) {
      theirValues[version.path, default: []].insert(version.value)
    }
  }

  func edits() throws -> [FileEdit] {
    let hidden: [PlacedEntry] = try divergence.knownPaths.filter(\.isHidden).compactMap { path in
      try other.files.entry(at: path).map { PlacedEntry(path, $0) }
    }
    var edits: [FileEdit] = try divergence.deleted.map { FileEdit(before: try entry($0), after: nil) }
    for var theirs in try other.files.walk(where: { !$0.path.isHidden }) + hidden where !theirs.entry.isFolder {
      // A stamp means something only in its own copy.
      theirs.entry.stamp = nil
      let before: PlacedEntry? = try advance(origin(of: theirs), toward: theirs)
      // Permissions often change on the way, so they count only for a new file.
      if before != nil { theirs.entry.permissions = nil }
      if try before?.path != theirs.path || before?.entry.hasSameContent(as: theirs.entry) != true {
        edits.append(FileEdit(before: before, after: theirs))
      }
    }
    let vacated: Set<TreePath> = Set(edits.compactMap(\.before?.path))
    for path in divergence.outcomes.filter({ $0.value != nil }).keys.sorted()
    where try other.files.entry(at: path) == nil && ownFile(at: path) != nil && !vacated.contains(path) {
      session.warn("\(other.name) lacks \(path), but no step removed it, so it stays")
    }
    return edits
  }

  /// The version from which their file descends, or `nil` if it is new.
  private func origin(of theirs: PlacedEntry) throws -> PlacedEntry? {
    guard let told = divergence.origin(of: theirs.path) else { return try guessOrigin(of: theirs) }
    guard divergence.isOursCutOff || divergence.isTheirsCutOff else { return try told.map(entry) }
    let path: TreePath = told?.path ?? theirs.path
    let present: PlacedEntry? = try ownFile(at: path)
    let known: [FileVersion] = try versions[path] ?? present.map { [try FileVersion($0)] } ?? []
    if known.contains(where: { $0.value == told?.value }) { return try told.map(entry) }
    // Their steps begin before the oldest version that this copy still knows, or after the newest that both had.
    if divergence.isOursCutOff, let oldest = known.first, theirValues[path]?.contains(oldest.value) == true {
      return try versions[path] == nil ? present : entry(oldest)
    }
    guard divergence.isTheirsCutOff, let start = try told.map(entry) else { return try told.map(entry) }
    guard versions[path] == nil else { return try closest(to: start, among: known) ?? start }
    return present
  }

  private func guessOrigin(of theirs: PlacedEntry) throws -> PlacedEntry? {
    let own: PlacedEntry? = try ownFile(at: theirs.path)
    let (ownTime, theirTime): (Int, Int) = (
      own?.entry.modified?.unixSeconds ?? .min, theirs.entry.modified?.unixSeconds ?? .min
    )
    if let known = versions[theirs.path] {
      guard let guess = try closest(to: theirs, among: known) else { return nil }
      if let own, try !own.entry.hasSameContent(as: guess.entry),
        try theirTime > ownTime || !theirs.entry.hasSameContent(as: guess.entry)
      {
        session.warn(
          "no step tells which version of \(theirs.path) they began from, so check that it merged as you meant")
      }
      return guess
    }
    guard let own else { return nil }
    guard theirs.path != Layout.manifest, try !own.entry.hasSameContent(as: theirs.entry) else { return theirs }
    let isNewer: Bool = theirTime >= ownTime
    session.warn(
      "no step tells how \(theirs.path) came to differ, so the newer one stands: \(isNewer ? "theirs" : "this copy's")")
    return isNewer ? own : theirs
  }

  /// The version that an earlier merge took from their file, if it is still part of that file, or else `origin`.
  private func advance(_ origin: PlacedEntry?, toward theirs: PlacedEntry) throws -> PlacedEntry? {
    guard let version = divergence.received[theirs.path] ?? nil else { return origin }
    let taken: PlacedEntry = try entry(version)
    if try taken.entry.hasSameContent(as: theirs.entry) { return taken }
    guard let text = try theirs.text(), let after = try? taken.text() else { return origin }
    return text.includes(changeFrom: (try? origin?.text()) ?? [], to: after) ? taken : origin
  }

  /// The version from which a file most likely descends, if any is like it at all.
  private func closest(to file: PlacedEntry, among known: [FileVersion]) throws -> PlacedEntry? {
    let value: FileVersion.Value? = try FileVersion(file).value
    if known.contains(where: { $0.value == value }) { return file }
    guard let profile = try? file.text().map(LineProfile.init) else { return nil }
    let candidates: [(file: PlacedEntry, text: Bytes)] = try known.suffix(LineProfile.mostCandidates).map(entry)
      .compactMap { version in (try? version.text()).map { (version, $0) } }
    return profile.closest(among: candidates.map(\.text)).map { PlacedEntry(file.path, candidates[$0].file.entry) }
  }

  private func ownFile(at path: TreePath) throws -> PlacedEntry? {
    try session.files.entry(at: path).flatMap { $0.isFolder ? nil : PlacedEntry(path, $0) }
  }

  private func entry(_ version: FileVersion) throws -> PlacedEntry {
    try version.entry { try other.source(of: $0) ?? session.state.history.source(of: $0, at: version.path, for: nil) }
  }
}
