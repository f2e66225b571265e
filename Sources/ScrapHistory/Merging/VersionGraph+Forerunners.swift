// Files that the steps show as two, and that a merge must suspect of being one.
extension VersionGraph {
  /// Makes one file of the halves of a rename that was seen in two looks: first a creation, and then the deletion of
  /// an older file with the same content. A sync tool delivers a rename in that order.
  mutating func uniteRenamesSeenInHalves() {
    var creations: [FileVersion.Value: Version.ID] = [:]
    for id in versions.indices where self[id].cause == nil {
      guard let record = self[id].record, record.step.kind == .outside, let state = record.change.versions.first,
        state.size > 0, let value = state.value
      else { continue }
      if record.change.before == nil, self[id].parents.isEmpty { creations[value] = id }
      guard self[id].isDeletion, let creation = creations[value],
        self[id].predecessors.allSatisfy({ follows(creation, $0) || self[$0].position == self[creation].position }),
        case let then = versions(of: file(of: creation)).last(where: { self[$0].record != nil && follows(id, $0) }),
        self[then ?? creation].state?.outcome == self[creation].state?.outcome
      else { continue }
      creations[value] = nil
      versions[creation].parents = self[id].sources
      unite(creation, id)
    }
  }

  /// The contents, other than the empty one, that more than one file has had.
  var contentsOfSeveralFiles: Set<FileVersion.Value> {
    var owners: [FileVersion.Value: FileID] = [:]
    var shared: Set<FileVersion.Value> = []
    for id in versions.indices {
      guard let state = self[id].state, state.size > 0, let value = state.value else { continue }
      if let other = owners.updateValue(file(of: id), forKey: value), other != file(of: id) { shared.insert(value) }
    }
    return shared
  }

  /// Whether another file may be this one, as another copy first saw it: each was found at the same path, by steps
  /// that were made apart, and they have a line in common. Only a creation that `isWanted` counts.
  func hasPossibleDouble(_ file: FileID, read: (FileVersion) -> Bytes?, where isWanted: (Version) -> Bool) -> Bool {
    guard isFound(file.first), let state = self[file.first].state else { return false }
    let others: [FileVersion] = (visitors[state.path] ?? []).filter { other in
      isFound(other) && self.file(of: other) != file && isWanted(self[other]) && !follows(other, file.first)
        && !follows(file.first, other)
    }
    .compactMap { self[$0].state }
    guard !others.isEmpty, let lines = read(state).map(LineProfile.init) else { return false }
    return others.contains { read($0).map { LineProfile($0).likeness(to: lines) > 0 } == true }
  }

  /// The files of which one may be the continuation, among those that have a certain version.
  ///
  /// A file that another program renamed and rewrote at once is on record as a deletion and a creation in one step.
  /// Only some line that both have still hints at that.
  func possibleForerunners(of file: FileID, read: (FileVersion) -> Bytes?, having isWanted: (Version) -> Bool)
    -> [TreePath]
  {
    guard isFound(file.first), let creation = self[file.first].record else { return [] }
    let deleted: [FileVersion] = deletions(in: creation.step.id).compactMap { deletion in
      guard versions(of: self.file(of: deletion)).contains(where: { isWanted(self[$0]) }) else { return nil }
      return self[deletion].record?.change.before
    }
    guard !deleted.isEmpty, let lines = creation.change.after.flatMap(read).map(LineProfile.init) else { return [] }
    return deleted.filter { read($0).map { LineProfile($0).likeness(to: lines) > 0 } == true }.map(\.path)
  }

  /// Whether a version is on record as another program's creation.
  private func isFound(_ id: Version.ID) -> Bool {
    self[id].record.map { $0.step.kind == .outside && $0.change.before == nil } ?? false
  }
}
