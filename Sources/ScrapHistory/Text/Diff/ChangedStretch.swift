import CSystem

/// The whole lines from the first to the last byte in which two texts differ.
///
/// Finding them costs one comparison of memory, so all that is dearer than that costs what an edit touched.
package struct ChangedStretch {
  private static let blockSize: Int = 128

  /// The bytes in each text. What lies before them is the same in both, and so is what lies after.
  package let old: Range<Int>
  package let new: Range<Int>

  /// `margin` is how many unchanged lines to take in at each end.
  package init(from old: Bytes, to new: Bytes, margin: Int = 0) {
    func lineStart(_ offset: Int) -> Int { old[..<offset].lastIndex(of: 0x0A).map { $0 + 1 } ?? 0 }
    func nextLine(_ offset: Int) -> Int { old[offset...].firstIndex(of: 0x0A).map { $0 + 1 } ?? old.count }
    let shorter: Int = min(old.count, new.count)
    var start: Int = lineStart(Self.sharedLength(of: old, new, atEnd: false, limit: shorter))
    var end: Int = old.count - Self.sharedLength(of: old, new, atEnd: true, limit: shorter - start)
    let growth: Int = new.count - old.count
    let isBetweenLines: Bool =
      (end == start || old[end - 1] == 0x0A) && (end + growth == start || new[end + growth - 1] == 0x0A)
    if !isBetweenLines { end = nextLine(end) }
    for _ in 0..<max(margin, 0) {
      start = lineStart(max(start - 1, 0))
      end = nextLine(end)
    }
    self.old = start..<end
    self.new = start..<end + growth
  }

  private static func sharedLength(of old: Bytes, _ new: Bytes, atEnd: Bool, limit: Int) -> Int {
    old.withUnsafeBytes { old in
      new.withUnsafeBytes { new in
        guard let oldStart = old.baseAddress, let newStart = new.baseAddress else { return 0 }
        var length: Int = 0
        for step in [32 * blockSize, blockSize, 1] {
          while step <= limit - length,
            memcmp(
              oldStart + (atEnd ? old.count - length - step : length),
              newStart + (atEnd ? new.count - length - step : length), step) == 0
          {
            length += step
          }
        }
        return length
      }
    }
  }
}
