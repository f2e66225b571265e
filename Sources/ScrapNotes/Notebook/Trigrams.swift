/// Which of some texts may hold a word, told by the word's runs of three bytes.
///
/// Each run is hashed to one of a few thousand buckets, and each bucket has a bit for every text. So a question reads
/// only the buckets of its word, and a text takes half a kilobyte however long it is. The answer may have texts that lack
/// the word, and lacks none that has it.
enum Trigrams {
  static let bucketCount: Int = 1 << bucketBits
  /// A plane has a byte for each bucket, and so a bit for each of this many texts.
  static let textsInPlane: Int = 8
  private static let bucketBits: Int = 12

  /// The buckets that a text with all these words has, in order. There are none if the words are too short.
  static func buckets(of words: [Bytes]) -> [Int] {
    let plane: Bytes = plane(of: [Bytes(words.joined(separator: [32]))])
    return plane.indices.filter { plane[$0] != 0 }
  }

  /// Runs with a blank in them are left out, since those may differ between a phrase and its match.
  static func plane(of texts: [Bytes]) -> Bytes {
    var plane = Bytes(repeating: 0, count: bucketCount)
    plane.withUnsafeMutableBufferPointer { plane in
      for (place, text) in texts.prefix(textsInPlane).enumerated() {
        var run: UInt32 = 0
        var blanks: UInt8 = .max
        for byte in text {
          run = (run << 8 | UInt32(byte)) & 0xFF_FFFF
          blanks = blanks << 1 | (byte <= 32 ? 1 : 0)
          plane[Int((run &* 0x9E37_79B1) >> (32 - bucketBits))] |= (blanks & 7 == 0 ? 1 : 0) &<< UInt8(place)
        }
      }
    }
    return plane
  }

  /// For each bucket in a range, its byte of every plane.
  static func bits(of buckets: Range<Int>, in planes: [Bytes]) -> Bytes {
    var bits = Bytes(repeating: 0, count: buckets.count * planes.count)
    bits.withUnsafeMutableBufferPointer { bits in
      for (column, plane) in planes.enumerated() {
        for bucket in buckets { bits[(bucket - buckets.lowerBound) * planes.count + column] = plane[bucket] }
      }
    }
    return bits
  }
}
