import NettleBridge

/// Decodes base 64 that arrives in pieces of any size.
struct Base64Decoder {
  private var state: scrap_base64 = scrap_base64()

  init() { scrap_base64_begin(&state) }

  /// Whether all so far was base 64, with no digit left over.
  var isValid: Bool { withUnsafePointer(to: state) { scrap_base64_is_valid($0) } }

  mutating func decode(_ text: ArraySlice<UInt8>) -> Bytes {
    text.withUnsafeBufferPointer { digits in
      Bytes(unsafeUninitializedCapacity: digits.count) { output, count in
        count = scrap_base64_decode(&state, digits.baseAddress, digits.count, output.baseAddress)
      }
    }
  }
}
