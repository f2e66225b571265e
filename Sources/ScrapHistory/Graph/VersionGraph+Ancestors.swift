extension VersionGraph {
  /// The versions whose content one includes. An echo stands for its cause, whatever it seemed to replace.
  ///
  /// A deletion has no content by which to know its cause for sure, so it also keeps the versions that it removed.
  package func parents(of id: Version.ID) -> [Version.ID] {
    guard let cause = self[id].cause else { return self[id].parents }
    return [cause] + (self[id].isDeletion ? self[id].parents : [])
  }

  /// Some versions, and all whose content they include.
  package func ancestors(of tips: [Version.ID]) -> Set<Version.ID> { Self.reach(from: tips, by: parents(of:)) }

  /// Some versions, and all that the file went through on the way to them, undone merges included.
  package func past(of tips: [Version.ID]) -> Set<Version.ID> { Self.reach(from: tips, by: forerunners(of:)) }

  /// Whether a version is in the past of others. It looks no further back than that version.
  func isBehind(_ version: Version.ID, _ tips: [Version.ID]) -> Bool {
    Self.reach(from: tips) { $0 > version ? forerunners(of: $0) : [] }.contains(version)
  }

  /// Whether one version was, or may have been, made in knowledge of another's step.
  func follows(_ newer: Version.ID, _ older: Version.ID) -> Bool {
    steps.follows(self[newer].position, self[older].position)
  }

  /// Whether parents lead from the step of one version to that of another.
  func surelyFollows(_ newer: Version.ID, _ older: Version.ID) -> Bool {
    steps.surelyFollows(self[newer].position, self[older].position)
  }

  func forerunners(of id: Version.ID) -> [Version.ID] {
    self[id].cause.map { [$0] } ?? self[id].predecessors + self[id].parents
  }

  static func reach(from tips: [Version.ID], by next: (Version.ID) -> [Version.ID]) -> Set<Version.ID> {
    var found: Set<Version.ID> = []
    var pending: [Version.ID] = tips
    while let id = pending.popLast() {
      if found.insert(id).inserted { pending += next(id) }
    }
    return found
  }
}
