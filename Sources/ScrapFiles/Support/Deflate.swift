import DeflateBridge

/// Compresses whole buffers as raw deflate. Making one costs more than compressing a note, so keep it for many.
package final class Compressor {
  private let state: OpaquePointer?

  package init(level: Int) { state = scrap_compressor_new(Int32(clamping: min(max(level, 0), 12))) }
  deinit { scrap_compressor_free(state) }

  /// Compresses into `output` and returns the length, or `nil` if the result does not fit.
  package func compress(_ input: UnsafeRawBufferPointer, into output: UnsafeMutableRawBufferPointer) -> Int? {
    guard let state else { return nil }
    let count: Int = scrap_compress(state, input.baseAddress, input.count, output.baseAddress, output.count)
    return count > 0 ? count : nil
  }

  /// The compressed bytes, or `nil` if they would be no shorter.
  package func compress(_ input: Bytes) -> Bytes? {
    let output = Bytes(unsafeUninitializedCapacity: input.count) { buffer, count in
      count = input.withUnsafeBytes { compress($0, into: UnsafeMutableRawBufferPointer(buffer)) } ?? 0
    }
    return output.isEmpty || output.count >= input.count ? nil : output.withUnsafeBytes { Bytes($0) }
  }
}

/// Expands whole buffers of raw deflate.
package final class Decompressor {
  private let state: OpaquePointer? = scrap_decompressor_new()

  package init() {}
  deinit { scrap_decompressor_free(state) }

  /// The expanded bytes, or `nil` unless the input expands to exactly `size`.
  package func expand(_ input: UnsafeRawBufferPointer, to size: Int) -> Bytes? {
    // Deflate cannot do better than 1,032 to 1, so a larger claim is refused before it is allocated.
    guard let state, size >= 0, size / 1032 <= input.count else { return nil }
    var isExact: Bool = false
    let output = Bytes(unsafeUninitializedCapacity: size) { buffer, count in
      isExact = scrap_decompress(state, input.baseAddress, input.count, buffer.baseAddress, size)
      count = isExact ? size : 0
    }
    return isExact ? output : nil
  }
}
