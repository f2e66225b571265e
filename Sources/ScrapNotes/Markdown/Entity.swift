import XMLBridge

/// Character references, such as "&amp;" and "&#233;".
enum Entity {
  /// The UTF-8 that a whole reference stands for. A name that HTML 4 lacks stays as it is written.
  static func decode(_ reference: some Collection<UInt8>) -> Bytes {
    let name = String(utf8: reference.dropFirst().dropLast())
    let value: UInt32?
    if name.hasPrefix("#x") || name.hasPrefix("#X") {
      value = UInt32(name.dropFirst(2), radix: 16)
    } else if name.hasPrefix("#") {
      value = UInt32(name.dropFirst())
    } else {
      let known: UInt32 = scrap_xml_entity(name)
      value = known == 0 ? nil : known
    }
    guard let value else { return Bytes(reference) }
    return Bytes(((value == 0 ? nil : Unicode.Scalar(value)) ?? "\u{FFFD}").utf8)
  }
}
