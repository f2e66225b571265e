/// The names that sync tools give the losing version of a file that was changed in two places.
///
/// Each tool puts a tag before an extension, or at the end. `resolve` merges such a file away, so a tag must hold words
/// or a time that nobody would type.
package enum ConflictCopy {
  /// The words of Dropbox, Nextcloud, ownCloud and Obsidian Sync, which need no date if they stand in plain brackets.
  private static let sureWords: Bytes = Bytes("conflicted copy".utf8)
  /// Words that count in brackets with a date: of Seafile, Proton Drive, Unison, and Dropbox in other languages.
  private static let datedWords: [Bytes] = [
    "(sfconflict ", "(# edit conflict ", "(conflict on ", "(conflict #", "in konflikt stehende kopie",
    "copie en conflit", "copia en conflicto", "copia in conflitto", "pia em conflito",
  ].map { Bytes($0.utf8) }
  /// Tags without brackets, in which "0" is any digit: of Syncthing, and of older ownCloud and Nextcloud.
  private static let stamps: [Bytes] = [".sync-conflict-00000000-000000", "_conflict-00000000-000000"].map {
    Bytes($0.utf8)
  }

  /// The file of which `path` is a conflict copy, or `nil` if its name is an ordinary one.
  package static func original(of path: TreePath) -> TreePath? {
    var name = Bytes(path.name.utf8)
    // A copy may be in conflict in its turn.
    while let tag = lastTag(in: name) { name.removeSubrange(tag) }
    return name.count == path.name.utf8.count ? nil : path.parent.appending(String(utf8: name))
  }

  private static func lastTag(in name: Bytes) -> Range<Int>? {
    // This quick test, which every file gets, is for what the word has in common in all those languages.
    let shape: Bytes = name.map { $0.isDigit ? UInt8(ascii: "0") : $0.asciiLowercased }
    guard shape.firstOffset(of: Bytes("onfli".utf8)) != nil else { return nil }
    return (bracketedTags(in: shape) + stampedTags(in: shape))
      .filter { $0.lowerBound > 0 && ($0.upperBound == shape.count || shape[$0.upperBound] == UInt8(ascii: ".")) }
      .max { $0.lowerBound < $1.lowerBound }
  }

  /// Such as ".sync-conflict-20260101-120000-ABCDEFG". A tag runs up to the next dot.
  private static func stampedTags(in shape: Bytes) -> [Range<Int>] {
    stamps.compactMap { stamp in
      shape.firstOffset(of: stamp).map { $0..<shape[($0 + stamp.count)...].prefix { $0 != UInt8(ascii: ".") }.endIndex }
    }
  }

  /// Such as " (Ann's laptop (2)'s conflicted copy 2026-01-01)", with any " (1)" that follows.
  private static func bracketedTags(in shape: Bytes) -> [Range<Int>] {
    ([sureWords] + datedWords).flatMap { words in
      offsets(of: words, in: shape).compactMap { offset in
        guard let open = opening(around: offset, in: shape), let close = closing(after: offset, in: shape) else {
          return nil
        }
        let inside: ArraySlice<UInt8> = shape[open + 1..<close]
        let isDated: Bool = inside.count(where: \.isDigit) >= 6
        guard isDated || words == sureWords && !inside.contains(where: { $0.isOne(of: "()") }) else { return nil }
        return open - 1..<endOfNumber(from: close + 1, in: shape)
      }
    }
  }

  private static func offsets(of words: Bytes, in shape: Bytes) -> [Int] {
    shape.indices.filter { shape[$0...].starts(with: words) }
  }

  /// The " (" that is open at an offset. A device's name may hold brackets, and if those do not pair, the nearest counts.
  private static func opening(around offset: Int, in shape: Bytes) -> Int? {
    var depth: Int = 0
    var nearest: Int?
    for index in shape.indices.prefix(offset + 1).dropFirst().reversed() {
      if shape[index] == UInt8(ascii: ")") { depth += 1 }
      guard shape[index] == UInt8(ascii: "(") else { continue }
      if shape[index - 1] == UInt8(ascii: " ") {
        if depth == 0 { return index }
        nearest = nearest ?? index
      }
      depth = max(depth - 1, 0)
    }
    return nearest
  }

  /// The ")" that closes what is open at an offset, or the last one if they do not pair.
  private static func closing(after offset: Int, in shape: Bytes) -> Int? {
    var depth: Int = 0
    for index in shape.indices.dropFirst(offset + 1) {
      if shape[index] == UInt8(ascii: "(") { depth += 1 }
      guard shape[index] == UInt8(ascii: ")") else { continue }
      if depth == 0 { return index }
      depth -= 1
    }
    return shape[offset...].lastIndex(of: UInt8(ascii: ")"))
  }

  /// The end of a " (1)" at an offset, or that offset.
  private static func endOfNumber(from offset: Int, in shape: Bytes) -> Int {
    guard shape[offset...].starts(with: " (0".utf8) else { return offset }
    let rest: ArraySlice<UInt8> = shape[(offset + 2)...].drop(while: \.isDigit)
    return rest.first == UInt8(ascii: ")") ? rest.startIndex + 1 : offset
  }
}
