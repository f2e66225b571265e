/// Checks one quoted scalar or flow collection of YAML, a line at a time.
struct FlowSyntax {
  private struct Collection {
    let closer: UInt8
    var keys: Set<Bytes> = []
    var hasKey: Bool = false
  }

  private var open: [Collection] = []
  private var quote: UInt8?
  /// The scalar since the last comma, colon or bracket.
  private var scalar: Bytes = []
  /// Whether a quote or a bracket has ended the value.
  private var isComplete: Bool = false

  /// Whether the value began on an earlier line, which a key may not.
  private var spansLines: Bool = false

  var isOpen: Bool { quote != nil || !open.isEmpty }

  /// Returns whether the line is sound.
  mutating func read(_ line: Text) -> Bool {
    var rest: Text = line
    var isAfterSpace: Bool = true
    spansLines = !scalar.isEmpty || isComplete
    while let byte = rest.popFirst() {
      defer { isAfterSpace = byte.isBlank }
      if let closer = quote {
        let isEscape: Bool = closer == 0x22 ? byte == 0x5C : byte == closer && rest.first == closer
        if isEscape {
          scalar += rest.prefix(1)
          rest = rest.dropFirst()
        } else if byte == closer {
          quote = nil
          isComplete = true
        } else {
          scalar.append(byte)
        }
      } else if byte == 0x23, isAfterSpace {
        break
      } else if !byte.isBlank, !take(byte, before: rest.first) {
        return false
      }
    }
    return true
  }

  private mutating func take(_ byte: UInt8, before next: UInt8?) -> Bool {
    let isFresh: Bool = scalar.isEmpty && !isComplete
    if isFresh, byte.isOne(of: "\"'") {
      quote = byte
      return true
    }
    if byte.isOne(of: "[{") {
      open.append(Collection(closer: byte == 0x5B ? 0x5D : 0x7D))
      return isFresh
    }
    guard let last = open.indices.last else { return false }
    if byte.isOne(of: "]}") {
      guard open.removeLast().closer == byte else { return false }
    } else if byte == 0x2C {
      guard !isFresh || open[last].hasKey else { return false }
      open[last].hasKey = false
    } else if byte == 0x3A, isComplete || next?.isBlank != false {
      guard !spansLines, !open[last].hasKey, open[last].closer == 0x5D || open[last].keys.insert(scalar).inserted else {
        return false
      }
      open[last].hasKey = true
    } else {
      scalar.append(byte)
      return !isComplete
    }
    scalar = []
    spansLines = false
    isComplete = byte.isOne(of: "]}")
    return true
  }
}
