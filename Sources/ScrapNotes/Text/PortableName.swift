/// File names that Windows, macOS and Linux all accept. `UniqueNames` numbers them and cuts them to length.
package enum PortableName {
  /// A name without extension that is as close to a title as it can be, and that a wiki link can spell.
  package static func stem(for title: String) -> String {
    clean(title.utf8.map { $0.isOne(of: "#^[]") ? 32 : $0 }) ?? "Untitled"
  }

  /// A portable spelling of a file's or folder's name, with its extension kept.
  package static func fileName(_ name: String) -> String { clean(Bytes(name.utf8)) ?? "Untitled" }

  private static func clean(_ name: Bytes) -> String? {
    var bytes: Bytes = []
    for (offset, byte) in name.enumerated() where !byte.isOne(of: "\"?*") {
      let isGap: Bool = byte.isControl || byte.isOne(of: " <>") || (byte == ":" && name[safe: offset + 1] == " ")
      if !isGap || bytes.last != " " { bytes.append(isGap ? 32 : byte.isOne(of: "/\\:|") ? UInt8(ascii: "-") : byte) }
    }
    // A leading dot would hide the file, and Windows drops dots and spaces at the end.
    bytes = Bytes(bytes.drop { $0.isOne(of: ". ") })
    while bytes.last?.isOne(of: ". ") == true { bytes.removeLast() }
    let device: ArraySlice<UInt8> = bytes.prefix { $0 != "." }.trimmed
    if isDevice(String(utf8: device).lowercased()) { bytes.insert(UInt8(ascii: "_"), at: device.endIndex) }
    return bytes.isEmpty ? nil : String(utf8: bytes)
  }

  /// Whether Windows reserves a name, whatever extension follows it.
  private static func isDevice(_ name: String) -> Bool {
    ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(name)
      || (name.count == 4 && ["com", "lpt"].contains(name.prefix(3)) && name.last?.isNumber == true)
  }
}
