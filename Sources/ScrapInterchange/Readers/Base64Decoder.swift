/// Decodes base 64 that arrives in pieces of any size.
struct Base64Decoder {
  private static let skipped: UInt8 = 64
  private static let values: Bytes = {
    var values: Bytes = (0...255).map { $0.isSpace || $0 == UInt8(ascii: "=") ? skipped : .max }
    for (value, digit) in "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8.enumerated() {
      values[Int(digit)] = UInt8(value)
    }
    return values
  }()

  private var bits: UInt32 = 0
  private var bitCount: UInt32 = 0
  private var hasStrayByte: Bool = false

  /// Whether all so far was base 64, with no digit left over.
  var isValid: Bool { !hasStrayByte && bitCount < 6 }

  mutating func decode(_ text: ArraySlice<UInt8>) -> Bytes {
    let values: Bytes = Self.values
    var state: Base64Decoder = self
    defer { self = state }
    return Bytes(unsafeUninitializedCapacity: text.count) { output, count in
      for digit in text {
        let value: UInt8 = values[Int(digit)]
        guard value < Self.skipped else {
          state.hasStrayByte = state.hasStrayByte || value != Self.skipped
          continue
        }
        (state.bits, state.bitCount) = (state.bits &<< 6 | UInt32(value), state.bitCount &+ 6)
        guard state.bitCount >= 8 else { continue }
        state.bitCount &-= 8
        output[count] = UInt8(truncatingIfNeeded: state.bits &>> state.bitCount)
        count &+= 1
      }
    }
  }
}
