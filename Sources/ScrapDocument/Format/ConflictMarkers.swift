/// The lines that git and other merge tools leave around what they could not merge.
enum ConflictMarkers {
  /// The text with only the first side of each conflict, or `nil` if it has no markers.
  static func firstSide(of text: Bytes) -> Bytes? {
    var kept: [ArraySlice<UInt8>] = []
    var hasMarkers: Bool = false
    var isFirstSide: Bool = true
    for line in text.split(separator: 10, omittingEmptySubsequences: false) {
      if line.starts(with: "<<<<<<<".utf8) || line.starts(with: ">>>>>>>".utf8) {
        hasMarkers = true
        isFirstSide = true
      } else if line.starts(with: "|||||||".utf8) || line.starts(with: "=======".utf8) {
        isFirstSide = false
      } else if isFirstSide {
        kept.append(line)
      }
    }
    return hasMarkers ? Bytes(kept.joined(separator: [10])) : nil
  }
}
