/// The life of one file: its changes through every rename, deletion and return.
package struct Lineage: Sendable {
  /// Where the file is, or where it was last.
  package var path: TreePath
  package var exists: Bool
  /// Oldest first, each as its step and its position in that step.
  package var changes: [(step: Step.ID, index: Int, change: FileChange)] = []
  /// The deleted files whose text this one took over at their path, as in a restore, by their places in the result of
  /// ``all(in:)``.
  fileprivate var predecessors: Set<Int> = []

  /// The file as it is, or as it was last.
  package var lastVersion: FileVersion? { changes.last?.change.versions.last }

  /// Where the file was before the newest steps, or `nil` if it was not there.
  package func path(before newest: Set<Step.ID>) -> TreePath? {
    guard let first = changes.first(where: { newest.contains($0.step) }) else { return exists ? path : nil }
    return first.change.before?.path
  }

  /// Sorts the changes of steps, given oldest first, by the file that they are about.
  package static func all(in steps: [Step]) -> [Lineage] {
    struct Sighting: Hashable {
      let path: TreePath
      let value: FileVersion.Value?
    }
    var lineages: [Lineage] = []
    var latest: [TreePath: Int] = [:]
    var sightings: [Sighting: Int] = [:]
    for step in steps {
      // A step's changes happen at once, so each looks at the paths as they were before any of them.
      let owners: [Int?] = step.changes.map { change in
        if let before = change.before { return latest[before.path] }
        guard let after = change.after else { return nil }
        // A new file is an old one come back if it has been there with this content. Otherwise it only has its name.
        guard let earlier = sightings[Sighting(path: after.path, value: after.value)] else { return nil }
        if lineages[earlier].path == after.path { return earlier }
        // Editors start every file empty and under one name, so that says nothing.
        return lineages[earlier].exists || after.size == 0 ? nil : earlier
      }
      for (index, change) in step.changes.enumerated() {
        guard change.isAboutFile, let last = change.versions.last else { continue }
        let owner: Int = owners[index] ?? lineages.count
        if owner == lineages.count { lineages.append(Lineage(path: last.path, exists: true)) }
        // An edit made elsewhere before a rename arrived does not move the file back.
        if change.before == nil || change.isMove { lineages[owner].path = last.path }
        lineages[owner].exists = change.after != nil
        lineages[owner].changes.append((step.id, index, change))
        if let earlier = sightings[Sighting(path: last.path, value: last.value)], earlier != owner, last.size > 0,
          !lineages[earlier].exists, lineages[earlier].path == last.path
        {
          lineages[owner].predecessors.formUnion(lineages[earlier].predecessors.union([earlier]))
        }
        for version in change.versions { sightings[Sighting(path: version.path, value: version.value)] = owner }
        if let before = change.before, latest[before.path] == nil { latest[before.path] = owner }
        latest[last.path] = owner
      }
    }
    return lineages
  }
}

extension [Lineage] {
  /// Divides the result of `Lineage.all(in:)` into the lives that tell of some files' text, and the others.
  package func divided(byFilesAt isChosen: (TreePath) -> Bool) -> (chosen: [Lineage], others: [Lineage]) {
    let own: [Int] = indices.filter { isChosen(self[$0].path) }
    let chosen: Set<Int> = Set(own + own.flatMap { self[$0].predecessors.filter { !self[$0].exists } })
    return (chosen.sorted().map { self[$0] }, indices.filter { !chosen.contains($0) }.map { self[$0] })
  }
}
