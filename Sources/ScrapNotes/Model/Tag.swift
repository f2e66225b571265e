/// The rules for tags. They compare without case, and "a/b" is nested in "a".
package enum Tag {
  /// Some tags and all that are nested in them. Asking costs the same however many there are.
  struct Family {
    private let keys: Set<ArraySlice<UInt8>>

    init(_ parents: [String]) { keys = Set(parents.map { ArraySlice(Folding.key($0).utf8) }) }

    func contains(_ tag: String) -> Bool {
      let key = Bytes((Folding.key(tag) + "/").utf8)
      return key.indices.contains { key[$0] == "/" && keys.contains(key[..<$0]) }
    }
  }

  /// A tag as someone wrote it, without "#" and outer space, or `nil` if nothing is left.
  package static func name(from text: String) -> String? {
    let name: ArraySlice<UInt8> = Bytes(text.singleLine.utf8).drop { $0 == "#" }.trimmed
    return name.isEmpty ? nil : String(utf8: name)
  }

  /// Whether a tag is `parent` or nested in it.
  package static func matches(_ tag: String, _ parent: String) -> Bool {
    (Folding.key(tag) + "/").utf8.starts(with: (Folding.key(parent) + "/").utf8)
  }

  static func requireName(_ text: String) throws -> String {
    guard let name = name(from: text) else { throw ScrapError.empty("a tag") }
    return name
  }

  /// A name that is to be written. Commas at its ends are those of a list, as in "a, b".
  static func requireNewName(_ text: String) throws -> String {
    var name: ArraySlice<UInt8> = ArraySlice(try requireName(text).utf8).drop { $0 == "," }
    while name.last == "," { name.removeLast() }
    return try requireName(name.allSatisfy { $0.isOne(of: ",/ ") } ? "" : String(utf8: name))
  }

  /// A tag with `new` in place of `old`, if it is that tag or nested in it.
  static func renaming(_ tag: String, from old: String, to new: String) -> String {
    guard matches(tag, old) else { return tag }
    let levels: [ArraySlice<UInt8>] = Bytes(tag.utf8).split(omittingEmptySubsequences: false) { $0 == "/" }
    return ([new] + levels.dropFirst(old.utf8.count { $0 == "/" } + 1).map { String(utf8: $0) }).joined(separator: "/")
  }

  /// The first spelling of each tag.
  static func distinct(_ tags: [String]) -> [String] {
    var seen: Set<String> = []
    return tags.count < 2 ? tags : tags.filter { seen.insert(Folding.key($0)).inserted }
  }

  /// The name of the inline tag whose "#" is at an offset, if there is one. Words may begin at `start` without a space.
  static func inlineName(at hash: Int, in text: Bytes, start: Int = 0) -> Range<Int>? {
    guard hash == start || text[safe: hash - 1]?.isSpace != false else { return nil }
    let word: ArraySlice<UInt8> = text[(hash + 1)...].prefix {
      $0.isLetter || $0.isDigit || $0 >= 0x80 || $0.isOne(of: "_-/")
    }
    let length: Int = String(utf8: word).unicodeScalars.prefix(while: isInName).reduce(0) { $0 + $1.utf8.count }
    var name: ArraySlice<UInt8> = word.prefix(length)
    while name.last == "/" { name = name.dropLast() }
    return name.allSatisfy(\.isDigit) ? nil : name.indices
  }

  private static func isInName(_ scalar: Unicode.Scalar) -> Bool {
    if scalar.isASCII { return true }
    let character = Character(scalar)
    return !character.isWhitespace && !character.isPunctuation && scalar != "\u{FFFD}"
  }
}
