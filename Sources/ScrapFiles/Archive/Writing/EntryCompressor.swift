/// Decides how content is kept, and compresses it. The result depends on nothing but the content and the level.
final class EntryCompressor {
  private static let sampleCount: Int = 16
  private static let sampleSize: Int = 2 << 10
  private let level: Int
  private lazy var thorough: Compressor = Compressor(level: level)
  private lazy var quick: Compressor = Compressor(level: 1)

  init(level: Int) { self.level = level }

  /// The deflated bytes, or `nil` if they are better stored.
  func deflate(_ bytes: Bytes) -> Bytes? { isWorthDeflating(bytes) ? thorough.compress(bytes) : nil }

  /// Whether samples from all over the bytes shrink by a twentieth. Photos and films are told apart at little cost.
  func isWorthDeflating(_ bytes: Bytes) -> Bool {
    guard level > 0, bytes.count > 2 * Self.sampleCount * Self.sampleSize else { return level > 0 }
    var sample: Bytes = []
    for index in 0..<Self.sampleCount {
      sample += bytes[(bytes.count / Self.sampleCount * index)...].prefix(Self.sampleSize)
    }
    return quick.compress(sample).map { $0.count < sample.count - sample.count / 20 } ?? false
  }

  /// The same for large content, which is worth deflating if any of four parts of it is.
  func isWorthDeflating(_ content: FileContent) throws -> Bool {
    try level > 0 && (0..<4).contains { isWorthDeflating(try content.read(256 << 10, at: content.size / 4 * $0)) }
  }
}
