/// The names that sync tools give the losing version of a file that was changed in two places.
enum ConflictCopy {
  /// The file of which `path` is a conflict copy, or `nil` if its name is an ordinary one.
  static func original(of path: TreePath) -> TreePath? {
    let name: Bytes = Bytes(path.name.utf8)
    // This quick test, which every file gets, leaves out the letter whose case varies.
    guard name.firstOffset(of: Bytes("onflict".utf8)) != nil, let tag = stampedTag(in: name) ?? bracketedTag(in: name),
      tag.lowerBound > 0, tag.upperBound == name.count || name[tag.upperBound] == UInt8(ascii: ".")
    else { return nil }
    let original: TreePath = path.parent.appending(String(utf8: name[..<tag.lowerBound] + name[tag.upperBound...]))
    return self.original(of: original) ?? original
  }

  /// Syncthing's ".sync-conflict-20260101-120000-ABCDEFG", or ownCloud's and old Nextcloud's "_conflict-20260101-120000".
  private static func stampedTag(in name: Bytes) -> Range<Int>? {
    for marker in [".sync-conflict-", "_conflict-"].map({ Bytes($0.utf8) }) {
      guard let start = name.firstOffset(of: marker) else { continue }
      let stamp: ArraySlice<UInt8> = name[(start + marker.count)...].prefix { $0 != UInt8(ascii: ".") }
      if stamp.count >= 15 && stamp.prefix(8).allSatisfy({ (48...57).contains($0) }) { return start..<stamp.endIndex }
    }
    return nil
  }

  /// Dropbox's " (laptop's conflicted copy 2026-01-01)" and Nextcloud's " (conflicted copy 2026-01-01 120000)".
  private static func bracketedTag(in name: Bytes) -> Range<Int>? {
    guard
      let words = ["conflicted copy", "Conflicted Copy"].compactMap({ name.firstOffset(of: Bytes($0.utf8)) }).first,
      let open = name[..<words].lastIndex(of: UInt8(ascii: "(")), open > 0, name[open - 1] == UInt8(ascii: " "),
      let close = name[words...].lastIndex(of: UInt8(ascii: ")"))
    else { return nil }
    return (open - 1)..<(close + 1)
  }
}
