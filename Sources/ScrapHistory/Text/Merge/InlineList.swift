/// A line such as `tags: [a, b]`. It merges by element, since merging its commas as words could strand one.
struct InlineList {
  /// All up to and with the opening bracket, and all from the closing one.
  private let head: Text
  private let tail: Text
  private var elements: [Text] = []
  private var separator: Text?
  private let padding: Text

  init?(_ line: Text) {
    guard let open = line.firstIndex(of: 0x5B), line[..<open].trimmed.last ?? 0x3A == 0x3A else { return nil }
    var start: Int = open + 1
    var index: Int = open + 1
    var quote: UInt8?
    while index < line.endIndex, quote != nil || line[index] != 0x5D {
      let byte: UInt8 = line[index]
      if let closing = quote {
        if byte == closing { quote = nil } else if byte == 0x5C, closing == 0x22 { index += 1 }
      } else if byte.isOne(of: "\"'"), line[start..<index].isBlank || line[index - 1] == byte {
        quote = byte
      } else if byte.isOne(of: "[{") {
        return nil
      } else if byte == 0x2C {
        elements.append(line[start..<index].trimmed)
        separator = line[index..<line[(index + 1)...].prefix(while: \.isSpace).endIndex]
        start = index + 1
      }
      index += 1
    }
    guard index < line.endIndex, line[(index + 1)...].trimmed.first?.isOne(of: ",#") ?? true else { return nil }
    if !line[start..<index].isBlank { elements.append(line[start..<index].trimmed) }
    head = line[...open]
    tail = line[index...]
    padding = elements.isEmpty ? [] : line[(open + 1)...].prefix(while: \.isSpace)
  }

  /// The same list with nothing in it.
  var emptied: InlineList {
    var list: InlineList = self
    list.elements = []
    list.separator = nil
    return list
  }

  /// A list's line with only the elements that it gained, if it gained any and lost none.
  static func additions(to old: Text, in new: Text) -> Text? {
    guard let old = InlineList(old), let new = InlineList(new), new.elements.count > old.elements.count,
      Set(old.elements).isSubset(of: new.elements)
    else { return nil }
    return merge(base: old, ours: old.emptied, theirs: new)
  }

  static func merge(base: InlineList, ours: InlineList, theirs: InlineList) -> Text? {
    // Someone's choice of spacing wins over none, and the longer of two.
    func spacing(_ part: (InlineList) -> Text?) -> Text? {
      [base, ours, theirs].compactMap(part).max { $0.lexicographicallyPrecedes($1) }
    }
    guard let head = mergeWhole(base: base.head, ours: ours.head, theirs: theirs.head),
      let tail = mergeWhole(base: base.tail, ours: ours.tail, theirs: theirs.tail),
      let merged = WordMerge.merge(base: base.elements, ours: ours.elements, theirs: theirs.elements)
    else { return nil }

    // No tag occurs more often than the two changes to its count explain, wherever each side put it. In any other
    // list, places matter and a repeat is data.
    let isSet: Bool = head.drop { $0.isSpace || $0 == 0x22 }.prefix { !$0.isSpace && !$0.isOne(of: "\":") }
      .elementsEqual("tags".utf8)
    let counts: [[Text: Int]] = [base, ours, theirs].map {
      Dictionary($0.elements.map { ($0, 1) }, uniquingKeysWith: +)
    }
    var seen: [Text: Int] = [:]
    let elements: [Text] = merged.filter { element in
      let before: Int = counts[0][element] ?? 0
      let mine: Int = counts[1][element] ?? 0
      let yours: Int = counts[2][element] ?? 0
      seen[element, default: 0] += 1
      return !isSet
        || seen[element, default: 0] <= mergeWhole(base: before, ours: mine, theirs: yours) ?? max(mine, yours)
    }
    let padding: Text = elements.isEmpty ? [] : spacing(\.padding) ?? []
    let body = Text(elements.joined(separator: spacing(\.separator) ?? Text(", ".utf8)))
    return Text([head, padding, body, padding, tail].joined())
  }
}
