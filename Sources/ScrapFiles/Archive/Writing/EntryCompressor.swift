/// Decides how content is kept, and compresses it. The result depends on nothing but the content and the level.
final class EntryCompressor {
  private static let sampleCount: Int = 32
  private static let sampleSize: Int = 1 << 10
  private static let longSize: Int = 256 << 10
  private let level: Int
  private var compressors: [Int: Compressor] = [:]

  init(level: Int) { self.level = level }

  /// The deflated bytes, or `nil` if they are better stored.
  func deflate(_ bytes: Bytes) -> Bytes? {
    let level: Int = level(for: bytes)
    return level > 0 ? compressor(level).compress(bytes) : nil
  }

  /// The level that these bytes deserve, judged by samples from all over them. Photos and films get 0.
  func level(for bytes: Bytes) -> Int {
    guard level > 0, bytes.count > 2 * Self.sampleCount * Self.sampleSize else { return max(level, 0) }
    var sample: Bytes = []
    for index in 0..<Self.sampleCount {
      sample += bytes[(bytes.count / Self.sampleCount * index)...].prefix(Self.sampleSize)
    }
    let percentSaved: Int = 100 - 100 * (compressor(1).compress(sample) ?? sample).count / sample.count
    if percentSaved <= 5 { return 0 }
    // Above the usual level, size is what was asked for. At it, the last percent of long text costs 40% more time.
    if level > FileOptions().compressionLevel { return level }
    return percentSaved <= 12 ? 1 : bytes.count >= Self.longSize ? min(level, 5) : level
  }

  /// Whether any of four parts of large content is worth deflating.
  func isWorthDeflating(_ content: FileContent) throws -> Bool {
    try level > 0 && (0..<4).contains { level(for: try content.read(Self.longSize, at: content.size / 4 * $0)) > 0 }
  }

  private func compressor(_ level: Int) -> Compressor {
    let compressor: Compressor = compressors[level] ?? Compressor(level: level)
    compressors[level] = compressor
    return compressor
  }
}
