/// A line of a text, and the steps that wrote it.
package struct TracedLine {
  package struct Passage {
    package let text: Bytes
    package let step: Step?
  }

  /// `nil` where no step tells.
  package let step: Step?
  package let passages: [Passage]
}

extension FileHistories {
  /// The steps that wrote each line of the text that is at a path, or was there at a moment.
  ///
  /// `decode` turns a file into UTF-8.
  package func blame(_ path: TreePath, at moment: Moment?, decode: @escaping @Sendable (Bytes) -> Bytes) throws
    -> [TracedLine]
  {
    try transaction.workspace.requireNoGroup(to: "blame")
    let text: Bytes = decode(try transaction.files(at: moment, only: path).bytes(at: path))
    let past: PlacedGraph = try histories(of: [path])
    let then: PastMoment? = try moment.map { try PastMoment(transaction.moments.viewpoint(of: $0), in: index) }
    guard let tip = then?.versions(in: past)[path] ?? past.present.files[path]?.tips.first else {
      throw ScrapError.notInHistory(path)
    }
    var isWhole: Bool = true
    var ahead = TextsAhead()
    let blame = try Blame(of: tip, text: text, in: past.graph) { version in
      if !ahead.versions.contains(version) { ahead = try texts(backFrom: version, in: past.graph, decode: decode) }
      if ahead.texts[version] == nil { isWhole = false }
      return ahead.texts[version]
    }
    if !isWhole { warn("history lacks a version of \(path), so some of its lines may have no step") }

    // One question for all the steps at the path is cheaper than one each for a third of them.
    let all: [Step] = try 3 * blame.lines.count > past.graph.versions.count ? index.steps(touching: path) : []
    var steps: [Step.ID: Step] = Dictionary(zip(all.map(\.id), all)) { first, _ in first }
    func step(_ version: Version.ID?) throws -> Step? {
      guard let id = version.flatMap({ past.graph[$0].record?.step.id }) else { return nil }
      if steps[id] == nil { steps[id] = try index.step(id) }
      return steps[id]
    }
    return try blame.lines.map { line in
      TracedLine(
        step: try step(line.source), passages: try line.passages.map { .init(text: $0.text, step: try step($0.source)) }
      )
    }
  }

  /// Some versions in a row, with the texts of those that can be read.
  private struct TextsAhead {
    static let mostVersions: Int = 64
    static let mostBytes: Int = 4 << 20

    var versions: Range<Version.ID> = 0..<0
    var texts: [Version.ID: Bytes] = [:]
  }

  /// Reads a version and some before it. Checking each against its digest is most of what blame costs, so the workers
  /// share that.
  private func texts(backFrom last: Version.ID, in graph: VersionGraph, decode: @Sendable (Bytes) -> Bytes) throws
    -> TextsAhead
  {
    var files: [(id: Version.ID, file: PlacedEntry)] = []
    var ahead = TextsAhead()
    var room: Int = TextsAhead.mostBytes
    for id in (0...last).reversed().prefix(TextsAhead.mostVersions) {
      let version: Version = graph[id]
      room -= min(version.state?.size ?? 0, TextsAhead.mostBytes + 1)
      guard room >= 0 || id == last else { break }
      ahead.versions = id..<last + 1
      guard let state = version.state else { continue }
      files.append((id, try recorder.entry(for: state, in: version.record?.step.id, near: files.last?.file)))
    }
    try transaction.options.files.pipeline(
      files, transform: { (try? $0.file.text()).map(decode) }, consume: { ahead.texts[$0.id] = $1 })
    return ahead
  }

  /// A text that the file at a path once had, by its digest, or `nil` if history holds none such.
  package func earlierText(of path: TreePath, where isWanted: (Digest) -> Bool) throws -> Bytes? {
    let past: PlacedGraph = try histories(of: [path])
    for id in past.present.files(goingBy: path, in: past.graph).flatMap(past.graph.versions(of:)).reversed() {
      guard let state = past.graph[id].state, state.digest.map(isWanted) == true, transaction.admits(state.path) else {
        continue
      }
      if let text = try? recorder.entry(for: state, in: past.graph[id].record?.step.id).text() { return text }
    }
    return nil
  }

  /// The change that deleted each file that is gone, of those whose last path meets a condition, newest first.
  package func deletions(where isIncluded: (TreePath) -> Bool) throws -> [RecordedChange] {
    try scanner.noticeAll()
    let past: PlacedGraph = try histories(of: index.pathsOfDeletions().filter(isIncluded))
    let last: [Version] = past.graph.files.filter { past.present.places(of: $0).isEmpty }.compactMap { file in
      past.graph.versions(of: file).lazy.map { past.graph[$0] }
        .last { $0.cause == nil && $0.record != nil && $0.record?.step.mergedBy == nil }
    }
    var steps: [Step.ID: Step] = [:]
    return try last.filter { $0.isDeletion && isIncluded($0.path) }
      .sorted { ($1.position, $0.path) < ($0.position, $1.path) }.compactMap(\.record).compactMap { record in
        if steps[record.step.id] == nil { steps[record.step.id] = try index.step(record.step.id) }
        return steps[record.step.id].map { RecordedChange(step: $0, index: record.index, change: record.change) }
      }
  }
}
