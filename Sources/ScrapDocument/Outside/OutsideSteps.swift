/// Turns what other programs did into steps.
struct OutsideSteps {
  /// Files that changed further apart than this were not changed by one act.
  private static let longestPause: TimeInterval = 2

  let source: any FileSource
  let recorder: Recorder
  /// Who is taken to have made the edits.
  var author: String?
  private var index: StepIndex { recorder.index }

  /// Records edits that have been found, other than files that arrived for their steps and forgotten ones.
  func record(_ found: [FileEdit], isPresumed: Bool) throws {
    guard !found.isEmpty else { return }
    let censor = Censor(try recorder.history.tombstones())
    let news: News = try withoutArrivals(found)
    let edits: [FileEdit] = try RenameDetection.pair(news.edits).filter { edit in
      guard try FileChange(edit).versions.contains(where: censor.covers) else { return true }
      recorder.hasForgotten = true
      return false
    }
    for burst in try bursts(of: edits) {
      try recorder.add(
        .outside, name: Self.name(for: burst.edits), time: burst.time, edits: burst.edits,
        details: StepDetails(isPresumed: isPresumed, by: author))
    }
    if news.makesEchoes { try index.reconcile() }
  }

  static func name(for edits: [FileEdit]) -> String {
    guard edits.count == 1, let edit = edits.first else { return "Outside edit of \(edits.count) files" }
    guard let before = edit.before else { return "Outside creation of \(edit.path)" }
    if edit.isMove { return "Outside rename of \(before.path) to \(edit.path)" }
    return "Outside \(edit.after == nil ? "deletion" : "edit") of \(edit.path)"
  }

  private struct News {
    let edits: [FileEdit]
    /// Whether a step that is here already only saw one of these edits arrive.
    var makesEchoes: Bool = false
  }

  /// Leaves out each edit that, if it were recorded, would only be the echo of a step that is here already.
  private func withoutArrivals(_ edits: [FileEdit]) throws -> News {
    let step: Step = try index.makeStep(.outside, name: "", time: Date(), changes: [])
    let repeats: [RecordedChange] = try edits.enumerated().compactMap { place, edit in
      let change = try FileChange(edit)
      return try change.outcomes.allSatisfy(index.has) ? RecordedChange(step: step, index: place, change: change) : nil
    }
    guard !repeats.isEmpty else { return News(edits: edits) }
    let family: StepIndex.Family = try index.family(of: repeats.flatMap(\.change.versions).map(\.path))
    let graph = VersionGraph(family.changes + repeats, steps: try index.stepGraph())
    let arrivals: Set<Int> = Set(graph.echoes.filter { $0.step.id == step.id }.map(\.index))
    return News(
      edits: edits.indices.filter { !arrivals.contains($0) }.map { edits[$0] },
      makesEchoes: graph.versions.contains { $0.cause.map { graph[$0].position } == step.position })
  }

  private struct Burst {
    var time: Date
    var edits: [FileEdit]
  }

  /// Divides edits by when they were made, oldest first. Those that hand a path to one another stay together.
  private func bursts(of edits: [FileEdit]) throws -> [Burst] {
    let now = Date()
    var times: [Date] = try edits.map { min(try time(of: $0) ?? now, now) }
    let users: [TreePath: Int] = Dictionary(edits.flatMap(\.paths).map { ($0, 1) }, uniquingKeysWith: +)
    let folders: Set<TreePath> = Set(Set(users.keys.map(\.parent)).flatMap { $0.ancestors + [$0] })
    let entangled: [Int] = edits.indices.filter { place in
      edits[place].paths.contains { path in
        users[path] != 1 || folders.contains(path) || path.ancestors.contains { users[$0] != nil }
      }
    }
    let latest: Date? = entangled.map { times[$0] }.max()
    for place in entangled { times[place] = latest ?? now }

    var bursts: [Burst] = []
    for (time, edit) in zip(times, edits).sorted(by: { $0.0 < $1.0 }) {
      if bursts.last.map({ time.timeIntervalSince($0.time) > Self.longestPause }) ?? true {
        bursts.append(Burst(time: time, edits: []))
      }
      bursts[bursts.count - 1].time = time
      bursts[bursts.count - 1].edits.append(edit)
    }
    return bursts.map { Burst(time: $0.time, edits: $0.edits.sorted { $0.path < $1.path }) }
  }

  /// When an edit was made, at the latest. Too early a time would let `trim` drop it. Only its folder tells of a deletion.
  private func time(of edit: FileEdit) throws -> Date? {
    if let after = edit.after { return after.entry.stamp?.changed }
    guard let directory = source as? DirectorySource else { return nil }
    for folder in edit.path.ancestors.reversed() + [.root] {
      if let status = try? Disk.status(of: directory.location(of: folder)) { return status.stamp(at: Date()).changed }
    }
    return nil
  }
}
