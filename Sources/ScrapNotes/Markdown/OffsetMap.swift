/// Leads from offsets in a text that was spliced back to those in the original.
struct OffsetMap {
  private struct Edit {
    let old: Range<Int>
    let new: Range<Int>
  }

  private var edits: [Edit] = []

  /// The splices must not overlap.
  init(_ splices: [Splice]) {
    var shift: Int = 0
    for splice in splices.sorted(by: { $0.range.lowerBound < $1.range.lowerBound }) {
      let start: Int = splice.range.lowerBound + shift
      edits.append(Edit(old: splice.range, new: start..<start + splice.bytes.count))
      shift += splice.bytes.count - splice.range.count
    }
  }

  /// An offset within inserted bytes leads to the place of the insertion.
  func original(_ offset: Int) -> Int {
    guard !edits.isEmpty, let edit = edits[..<edits.partitionPoint { $0.new.lowerBound > offset }].last else {
      return offset
    }
    return edit.new.contains(offset) ? edit.old.lowerBound : edit.old.upperBound + offset - edit.new.upperBound
  }
}
