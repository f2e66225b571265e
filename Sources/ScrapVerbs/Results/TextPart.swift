/// A note's text, or a part of a long one, with the name of its version.
package struct TextPart: VerbResult {
  /// The most bytes of UTF-8 in one part.
  package static let size: Int = 40_000

  package let path: TreePath
  package let text: String
  /// Only the last part's can be written to, so that nobody replaces a text of which they have seen just the start.
  package let version: String
  /// The cursor for the next part, unless this is the last.
  package let next: String?

  /// Throws a ``UsageError`` if the text ends before `offset`.
  init(of file: Bytes, at path: TreePath, from offset: Int = 0) throws {
    let whole = Bytes(TextEncoding.text(of: file).utf8)
    guard offset <= whole.count else { throw TextVersion.notACursor }
    let part: ArraySlice<UInt8> = whole[offset...].wholeLines(upTo: Self.size)
    let reached = TextVersion(of: file, offset: part.endIndex < whole.count ? part.endIndex : nil)
    self.path = path
    text = String(utf8: part)
    version = reached.description
    next = reached.offset == nil ? nil : version
  }
}

/// Names a file's content by the start of its digest, so that history can find it again in any process.
struct TextVersion: CustomStringConvertible {
  private static let length: Int = 16
  static let notACursor = UsageError("that is no cursor from \"read\"", hint: "read the note from its start")

  let digest: String
  /// How far the text has been read, unless to its end.
  let offset: Int?

  init(of file: Bytes, offset: Int? = nil) {
    digest = String(Digest(of: file).description.prefix(Self.length))
    self.offset = offset
  }

  init?(_ text: String) {
    let parts: [Substring] = text.split(separator: "-", maxSplits: 1, omittingEmptySubsequences: false)
    digest = String(parts[0])
    offset = parts.dropFirst().first.flatMap { Int($0) }
    guard digest.utf8.count == Self.length, parts.count == 1 || offset ?? -1 >= 0 else { return nil }
  }

  var description: String { digest + (offset.map { "-\($0)" } ?? "") }

  func names(_ content: Digest) -> Bool { content.description.hasPrefix(digest) }
}

/// What came of writing a note's whole text.
package struct WriteResult: VerbResult {
  package let change: ChangeResult
  /// Names the text that was given, for the next write. After a merge that is not what the note holds.
  package let version: String
  package let isMerged: Bool
}

/// A write that was refused, because it does not fit the note as it is now.
package struct StaleWrite: Error, CustomStringConvertible {
  package let description: String
  package let present: TextPart
}

/// A step that took back another.
package struct TakeBackResult: VerbResult {
  package let change: ChangeResult
  /// The other step's label.
  package let undone: String
}

extension ArraySlice<UInt8> {
  /// At most `size` bytes from the start of some UTF-8, cut after a line if one ends there, else after a character.
  package func wholeLines(upTo size: Int) -> ArraySlice<UInt8> {
    guard count > size else { return self }
    if let end = prefix(size).lastIndex(of: 10) { return self[...end] }
    return self[..<(prefix(size + 1).dropFirst().lastIndex { $0 & 0xC0 != 0x80 } ?? startIndex + size)]
  }
}
