/// A moment, with the paths at which the files may have differed from how they are now.
struct PastMoment {
  let viewpoint: Viewpoint
  private(set) var touched: Set<TreePath> = []
  /// For each folder that a later step made or removed, the first such change. If that made it, it was not there.
  private(set) var folders: [TreePath: StepIndex.Side] = [:]

  init(_ viewpoint: Viewpoint, in index: StepIndex) throws {
    self.viewpoint = viewpoint
    for side in try index.sides(thatMayDifferFrom: viewpoint) {
      let path: TreePath = side.version.path
      if side.version.value != nil {
        touched.insert(path)
      } else if !viewpoint.includes(side.step), folders[path] == nil {
        folders[path] = side
      }
    }
  }

  /// The moment as far as one path goes, which must be steady since then.
  init(_ viewpoint: Viewpoint, atSteady path: TreePath) {
    self.viewpoint = viewpoint
    touched = [path]
  }

  /// The version that stood at each path of a graph.
  func versions(in past: PlacedGraph) -> [TreePath: Version.ID] {
    var versions: [TreePath: Version.ID] = [:]
    for path in past.graph.paths {
      let now: Version.ID? = past.present.files[path]?.tips.first
      versions[path] = touched.contains(path) ? past.graph.version(at: path, seenFrom: viewpoint, present: now) : now
    }
    return versions
  }
}
