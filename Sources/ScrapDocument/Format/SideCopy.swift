extension TreePath {
  /// The file of which this is an editor's backup or a sync tool's conflict copy, going by its name.
  var copiedFile: TreePath? {
    if let original = ConflictCopy.original(of: self) { return original }
    let bytes: String.UTF8View = name.utf8
    if bytes.count > 2, bytes.first == UInt8(ascii: "#"), bytes.last == UInt8(ascii: "#") {
      return parent.appending(String(utf8: bytes.dropFirst().dropLast()))
    }
    if bytes.count > 1, bytes.last == UInt8(ascii: "~") { return parent.appending(String(utf8: bytes.dropLast())) }
    return ["bak", "orig"].contains(self.extension) ? parent.appending(stem) : nil
  }

  var isSideCopy: Bool { copiedFile != nil }
}
