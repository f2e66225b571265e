extension StoredHistory {
  /// What reading the folder again turned up.
  struct News {
    /// Whether some piece still holds what a tombstone covers.
    var needsPurge: Bool = false
    /// Why each piece that could not be read was left out.
    var problems: [String] = []
    /// The steps that the index did not have, unless it was empty.
    var steps: Set<Step.ID> = []
  }

  /// Brings the index in line with the folder, where other copies' pieces come and go in any order.
  func refresh() throws -> News {
    var present: [TreePath: Int] = try Self.listing(in: files)
    var gone: [Int] = []
    for piece in try pieces() {
      if present[piece.path] == piece.size { present[piece.path] = nil } else { gone.append(piece.id) }
    }
    let isFirstLook: Bool = try index.database.setting("indexed") == nil
    if isFirstLook { try index.database.set("indexed", to: "yes") }
    var news = News()
    guard !present.isEmpty || !gone.isEmpty else { return news }

    let knownTombstones: Set<Tombstone> = Set(try tombstones())
    for piece in gone { try unregister(piece) }
    var arrived: [[Record]] = []
    for (count, (path, size)) in present.sorted(by: { $0.key < $1.key }).enumerated() {
      try options.report("Reading history", count, of: present.count)
      do {
        let piece: Piece = try piece(at: path)
        let lines: [Bytes] = try piece.lines()
        let records: [Record] = try index.database.atomically {
          var records: [Record] = []
          records.reserveCapacity(lines.count)
          try options.pipeline(lines, transform: piece.record(from:)) { _, record in
            records.append(record)
            if let step = record.step, try take(step, isOwn: isFirstLook), !isFirstLook { news.steps.insert(step.id) }
          }
          return records
        }
        arrived.append(records)
        try register(path, size: size, recordCount: records.count, records: records)
      } catch let error as ScrapError where error.code != .changedMeanwhile {
        news.problems.append(error.description)
      }
    }
    guard !gone.isEmpty || present.count > news.problems.count else { return news }
    if !gone.isEmpty { try releaseUnheld() }
    try index.reconcile()

    let tombstones: [Tombstone] = try tombstones()
    let censor = Censor(tombstones)
    let isNewlyForgotten: Bool = !isFirstLook && !knownTombstones.isSuperset(of: tombstones)
    news.needsPurge =
      isNewlyForgotten
      || (!tombstones.isEmpty && arrived.joined().compactMap(\.step).contains { censor.apply(to: $0) != $0 })
    return news
  }

  /// Indexes a step from a piece, unless the index has all of it already. Returns whether it had none.
  private func take(_ step: Step, isOwn: Bool) throws -> Bool {
    guard let known = try index.changeCount(of: step.id) else {
      try index.add(step, isFromElsewhere: !isOwn && index.database.setting("own \(step.id)") == nil)
      return true
    }
    if known < step.changes.count { try index.replace(step.id, with: step) }
    // The first release leaves the author out of a step that it copies.
    if known == step.changes.count, let author = step.by { try index.name(author, ifUnnamed: step.id) }
    return false
  }

  /// Drops the steps whose pieces are gone. They may be back, in a bundle that is on its way or with their git branch,
  /// so their numbers stay taken, and those that were made here are remembered as such.
  private func releaseUnheld() throws {
    try index.reserveNumbers(through: index.last()?.number ?? 0)
    let unheld: [Step] = try index.load(where: "s.row NOT IN (SELECT step FROM holdings)", includesHidden: true)
    for step in unheld where !step.isFromElsewhere { try index.database.set("own \(step.id)", to: "") }
    try index.retract(unheld)
  }

  /// The steps that were made here, and whose pieces another program has at some time taken away.
  func ownStepsThatVanished() throws -> [Step.ID] {
    try index.database.all("SELECT substr(name, 5) FROM settings WHERE name GLOB 'own *'") { Step.ID($0.text()) }
  }

  /// Replaces each piece in which `edit` changes or drops a step, and removes the attachments that only those needed.
  mutating func rewrite(droppingMarksBefore oldest: Position = .start, _ edit: (Step) -> Step?) throws {
    var released: Set<Digest> = []
    var altered: [Step.ID: Step] = [:]
    var replacements: [(old: (id: Int, path: TreePath), builder: PieceBuilder, records: [Record])] = []
    for member in try pieces() {
      let piece: Piece = try piece(at: member.path)
      var kept: [(record: Record, line: Bytes)] = []
      var isChanged: Bool = false
      for line in try piece.lines() {
        let record: Record = try piece.record(from: line)
        if let mark = record.mark, mark.position < oldest {
          isChanged = true
          continue
        }
        // `forget` has added a bridge to this step, in a record that takes the place of this one.
        if let step = record.step, try index.changeCount(of: step.id) ?? 0 > step.changes.count {
          isChanged = true
          released.formUnion(step.changes.flatMap(\.versions).compactMap(\.digest))
          continue
        }
        guard let step = record.step, case let remainder = edit(step), remainder != step else {
          kept.append((record, line))
          continue
        }
        isChanged = true
        altered[step.id] = step
        released.formUnion(step.changes.flatMap(\.versions).compactMap(\.digest))
        if let remainder { kept.append((Record(remainder), try JSON.encode(Record(remainder)))) }
      }
      if isChanged {
        replacements.append(((member.id, member.path), try Self.rebuild(piece, keeping: kept), kept.map(\.record)))
      }
    }

    for step in altered.values { try index.replace(step.id, with: edit(step)) }
    for replacement in replacements {
      try unregister(replacement.old.id)
      try files.remove(replacement.old.path)
      if !replacement.records.isEmpty { try write(replacement.builder, records: replacement.records) }
    }
    for digest in released where try index.steps(mentioning: .file(digest)).isEmpty {
      if try files.entry(at: Layout.storedContent(digest)) != nil { try files.remove(Layout.storedContent(digest)) }
    }
    try index.reconcile()
  }

  /// A piece with only the texts that the kept records need. One that is damaged beyond reading is left out.
  static func rebuild(_ piece: Piece, keeping kept: [(record: Record, line: Bytes)]) throws -> PieceBuilder {
    func side(_ version: FileVersion?) -> (digest: Digest, text: Bytes)? {
      guard let digest = version?.digest, let row = piece.row(for: digest), let text = try? piece.text(ofRow: row)
      else { return nil }
      return (digest, text)
    }
    var builder = PieceBuilder()
    builder.restrict(to: piece.permissions)
    for (record, line) in kept {
      builder.add(line: line)
      for change in record.step?.changes ?? [] {
        try builder.add(before: side(change.before), after: side(change.after))
      }
    }
    return builder
  }
}
