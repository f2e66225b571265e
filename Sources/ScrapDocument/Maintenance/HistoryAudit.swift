/// Reads all of a history, without the cache, and finds what is sound in it.
struct HistoryAudit {
  private(set) var problems: [String] = []
  private(set) var warnings: [String] = []
  private(set) var damaged: Set<TreePath> = []
  /// Pieces of what can be saved from the damaged files.
  private(set) var salvaged: [PieceBuilder] = []
  private var steps: [Step.ID: (number: Int, parents: [Step.ID])] = [:]
  private var forgotten: Set<Step.ID> = []
  private var attachments: Set<Digest> = []

  var stepCount: Int { steps.count }

  init(_ files: FileTree, options: FileOptions) throws {
    for file in try files.children(of: Layout.storedContent) {
      guard let digest = Bytes(hex: file.path.name).flatMap(Digest.init(bytes:)), let content = file.entry.content
      else { continue }
      do {
        try StoredAttachment(content: content, digest: digest).stream { _ in }
        attachments.insert(digest)
      } catch let error as ScrapError {
        problems.append(error.description)
        damaged.insert(file.path)
      }
    }
    let paths: [TreePath] = try StoredHistory.listing(in: files).keys.sorted()
    for (count, path) in paths.enumerated() {
      try options.report("Checking history", count, of: paths.count)
      do { try check(Piece(at: path, in: files, mayBeCutOff: true)) } catch let error as ScrapError {
        problems.append(error.description)
        damaged.insert(path)
      }
    }
    // Trimming takes steps from the old end, so only a gap above the oldest is news.
    let lowest: Int = steps.values.map(\.number).min() ?? 0
    for step in steps.values.sorted(by: { $0.number < $1.number })
    where step.number > lowest + 1 && step.parents.contains(where: { steps[$0] == nil && !forgotten.contains($0) }) {
      warnings.append("step \(step.number) follows a step that this copy does not have")
    }
  }

  private mutating func check(_ piece: Piece) throws {
    let lines: [Bytes] = try piece.lines()
    let before: Int = problems.count
    let unreadable: Set<Digest> = Set(
      piece.rows.inChainOrder.filter { (try? piece.text(ofRow: $0)) == nil }.map { piece.rows[$0].digest })
    if piece.isCutOff || !unreadable.isEmpty {
      problems.append(
        ScrapError.damaged(
          piece.path.description, piece.isCutOff ? "it is cut off or too long" : "a text does not match its checksum"
        ).description)
    }
    var sound: [(record: Record, line: Bytes)] = []
    for line in lines {
      do {
        let record: Record = try piece.record(from: line)
        forgotten.formUnion(record.tombstone?.parts.map(\.step) ?? [])
        if let step = record.step { try check(step, in: piece, unreadable: unreadable) }
        sound.append((record, line))
      } catch let error as ScrapError {
        problems.append(error.description)
      }
    }
    if problems.count > before {
      damaged.insert(piece.path)
      if !sound.isEmpty { salvaged.append(try StoredHistory.rebuild(piece, keeping: sound)) }
    }
  }

  private mutating func check(_ step: Step, in piece: Piece, unreadable: Set<Digest>) throws {
    steps[step.id] = (step.number, step.parents)
    for change in step.changes where change.before?.value != change.after?.value {
      // An attachment that another program destroyed was never there to keep.
      let isKept: Bool =
        step.kind == .outside
        || change.before?.digest.map { piece.row(for: $0) != nil || attachments.contains($0) } != false
      guard !isKept || change.versions.compactMap(\.digest).contains(where: unreadable.contains) else { continue }
      throw ScrapError(
        .damaged, "\(step.title) cannot be taken back: a version of \(change.versions[0].path) is damaged or missing")
    }
  }
}
