extension TreePath {
  /// The folder in which every file is an attachment.
  package static let attachments: TreePath = "attachments"
}

extension PlacedEntry {
  /// Text beyond this size is treated as an attachment is: swapped whole, never merged.
  private static let largestText: Int = 32 << 20
  /// The same for a note. It is the default text-size limit whatever the caller's, so that any reader can open history.
  private static let largestNote: Int = Limits().textSize

  /// The bytes of a file whose versions history keeps and merges, or `nil` for an attachment, a folder or a link.
  package func text() throws -> Bytes? {
    guard let content = entry.content, content.size <= Self.largestNote, !path.isInside(.attachments) else {
      return nil
    }
    if path.isProse { return try content.bytes() }
    guard content.size <= Self.largestText else { return nil }
    let start: Bytes = try content.prefix(8000)
    guard !start.contains(0) || start.starts(with: [0xFF, 0xFE]) || start.starts(with: [0xFE, 0xFF]) else { return nil }
    return start.count == content.size ? start : try content.bytes()
  }
}

/// Measures how alike texts are, by the lines that they share.
package struct LineProfile {
  private var counts: [ArraySlice<UInt8>: Int] = [:]
  private var total: Int = 0

  package init(_ text: Bytes) {
    for line in text.split(separator: 10) {
      counts[line, default: 0] += 1
      total += 1
    }
  }

  private func shared(with other: LineProfile) -> Int {
    counts.reduce(0) { $0 + min($1.value, other.counts[$1.key] ?? 0) }
  }

  /// How many lines only one of the two has.
  package func distance(to other: LineProfile) -> Int { total + other.total - 2 * shared(with: other) }

  /// The share of the longer text's lines that both have, from 0 to 1.
  package func likeness(to other: LineProfile) -> Double {
    Double(shared(with: other)) / Double(max(total, other.total, 1))
  }
}
