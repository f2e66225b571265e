// Joins pieces, so that the folder holds a few dozen whatever the number of steps, and few copies of any text.
extension StoredHistory {
  /// This many pieces of about one size become one.
  private static let bundleFactor: Int = 16
  /// A larger piece is left as it is, which bounds what bundling adds to an edit.
  private static let largestBundled: Int = 8 << 20
  /// Pieces that repeat a text are joined early if that frees this many bytes, and this share of what is rewritten.
  private static let leastFreed: Int = 24 << 10
  private static let leastShareFreed: Double = 1 / 6

  /// Joins pieces as they pile up.
  mutating func bundle() throws {
    while let group = try pile() ?? repeaters() {
      var builder = PieceBuilder()
      let bundle: Int
      do {
        for member in group { try builder.absorb(piece(at: member.path)) }
        bundle = try write(builder, records: [])
      } catch let error as ScrapError where error.code != .changedMeanwhile {
        // Damage must not stand in the way of an edit. These pieces stay as they are from now on.
        for member in group { try index.database.run("UPDATE pieces SET record_count = 0 WHERE id = ?", member.id) }
        continue
      }
      for member in group {
        try files.remove(member.path)
        try unregister(member.id, heir: bundle)
      }
    }
  }

  /// Notes the edited texts that are large enough for a second copy to matter.
  func registerLargeTexts(of records: [Record], in piece: Int) throws {
    var sizes: [TreePath: Int] = [:]
    for change in records.lazy.flatMap({ $0.step?.changes ?? [] }) where change.before != nil {
      if let file = change.after, file.size > Self.leastFreed / Self.bundleFactor { sizes[file.path] = file.size }
    }
    for (path, size) in sizes {
      try index.database.run("INSERT OR REPLACE INTO large_texts VALUES (?, ?, ?)", piece, path, size)
    }
  }

  private func candidates() throws -> [Listed] {
    try pieces().filter { $0.size <= Self.largestBundled && $0.recordCount > 0 }
  }

  /// Pieces of about one size, if enough have piled up: 16 single steps, 16 bundles of those, and so on.
  private func pile() throws -> [Listed]? {
    let tiers: [Int: [Listed]] = Dictionary(grouping: try candidates()) {
      String($0.recordCount, radix: Self.bundleFactor).count
    }
    return tiers.values.first { $0.count >= Self.bundleFactor }.map { Array($0.prefix(4 * Self.bundleFactor)) }
  }

  /// Pieces that each hold a version of the newest piece's largest text whole, if joining them pays.
  private func repeaters() throws -> [Listed]? {
    let textSizes: [Int: Int] = Dictionary(
      uniqueKeysWithValues: try index.database.all(
        """
        SELECT piece, size FROM large_texts WHERE path =
          (SELECT path FROM large_texts WHERE piece = (SELECT max(id) FROM pieces) ORDER BY size DESC)
        """
      ) { ($0.int("piece"), $0.int("size")) })
    guard textSizes.count > 1 else { return nil }
    var group: [Listed] = try candidates().filter { textSizes[$0.id] != nil }.sorted { $0.size < $1.size }
    // The smallest piece shows how much room a copy takes once deflated.
    let copySize: Int = min(group.first?.size ?? 0, textSizes.values.max() ?? 0)
    while case let freed = (group.count - 1) * copySize, freed >= Self.leastFreed {
      let rewritten: Int = group.map(\.size).reduce(0, +)
      if Double(freed) >= Double(rewritten) * Self.leastShareFreed { return group.sorted { $0.id < $1.id } }
      group.removeLast()
    }
    return nil
  }
}
