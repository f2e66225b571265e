/// The YAML between two lines of dashes at the top of a note, with the place of each value.
struct FrontMatter {
  struct Scalar {
    enum Style {
      case plain, singleQuoted, doubleQuoted, block
    }

    var text: String
    var style: Style
    var range: Range<Int>

    var isNull: Bool { text.isEmpty || (style == .plain && ["~", "null", "Null", "NULL"].contains(text)) }
  }

  struct Value {
    enum Shape {
      /// `other` is a mapping, an alias, or a list of more than scalars.
      case scalar, flowList, blockList, other
    }

    var shape: Shape
    var range: Range<Int>
    /// The scalars at any depth, in order.
    var scalars: [Scalar]

    var scalar: Scalar? { shape == .scalar ? scalars.first : nil }
  }

  struct Entry {
    var key: String
    var keyRange: Range<Int>
    var value: Value
  }

  /// The lines between the dashes, or `nil` if the note has no front matter.
  private(set) var range: Range<Int>?
  private(set) var bodyStart: Int = 0
  private(set) var entries: [Entry] = []
  /// Why the YAML is not valid. The entries are then those that can be read on their own.
  private(set) var problem: String?

  init(in text: Bytes, limits: Limits) {
    func isFence(_ fence: String, at line: Int) -> Bool {
      text[line...].starts(with: fence.utf8) && text[line + 3..<text.lineEnd(at: line)].trimmed.isEmpty
    }
    guard isFence("---", at: 0) else { return }
    let start: Int = text.nextLine(after: 0)
    var end: Int = start
    var keyLines: [Int] = []
    while end < text.count, !isFence("---", at: end), !isFence("...", at: end) {
      if !text[end].isSpace, !text[end].isOne(of: "#-]}") { keyLines.append(end) }
      end = text.nextLine(after: end)
    }
    guard end < text.count else { return }
    do {
      entries = try YAMLReader.entries(in: text, range: start..<end, limits: limits)
    } catch {
      // Without anything like a key, this is Markdown between two rules.
      guard keyLines.contains(where: { Self.startsWithKey(text[$0..<text.lineEnd(at: $0)]) }) else { return }
      problem = (error as? YAMLReader.Failure)?.reason
      entries = zip(keyLines, keyLines.dropFirst() + [end]).flatMap {
        (try? YAMLReader.entries(in: text, range: $0..<$1, limits: limits)) ?? []
      }
    }
    range = start..<end
    bodyStart = text.nextLine(after: end)
  }

  /// The entry for a key. Of several, the last counts.
  subscript(key: String) -> Entry? { entries.last { $0.key == key } }

  func string(_ key: String) -> String? { self[key]?.value.scalar.flatMap { $0.isNull ? nil : $0.text } }

  func flag(_ key: String) -> Bool { string(key).map { ["true", "yes", "on"].contains($0.lowercased()) } ?? false }

  /// The names under `tags`: a list, or one text in which commas or else spaces separate them.
  var tags: [String] {
    guard let value = self["tags"]?.value, value.shape != .other else { return [] }
    let texts: [String] = value.scalars.filter { !$0.isNull }.map(\.text)
    guard value.shape == .scalar, let text = texts.first.map({ Bytes($0.utf8) }) else {
      return texts.compactMap(Tag.name(from:))
    }
    let hasCommas: Bool = text[...].offset(of: ",") != nil
    return text.split { hasCommas ? $0 == "," : $0.isSpace }.compactMap { Tag.name(from: String(utf8: $0)) }
  }

  /// The other names of the note: a list, or one text in which commas separate them.
  var aliases: [String] {
    guard let value = (self["aliases"] ?? self["alias"])?.value, value.shape != .other else { return [] }
    let texts: [String] = value.scalars.filter { !$0.isNull }.map(\.text)
    guard value.shape == .scalar, let text = texts.first else { return texts }
    return Array(Set([text] + text.split(separator: ",").map { String($0).singleLine })).sorted()
  }

  private static func startsWithKey(_ line: ArraySlice<UInt8>) -> Bool {
    let rest: ArraySlice<UInt8> = line.drop { $0.isLetter || $0.isDigit || $0 >= 0x80 || $0.isOne(of: "_-") }
    return rest.first == ":" && rest.dropFirst().first?.isBlank != false
  }
}
