extension NoteText {
  /// Adds to the front matter those tags that the note has nowhere.
  mutating func addTags(_ names: [String]) throws {
    let present: Set<String> = Set(tags(outline()).map(Folding.key))
    let new: [String] = Tag.distinct(names).filter { !present.contains(Folding.key($0)) }
    guard !new.isEmpty else { return }
    let wanted: [String] = frontMatter.tags + new
    let value: FrontMatter.Value? = frontMatter["tags"]?.value
    try verify(value?.shape != .other, key: "tags")
    if let value, value.shape != .scalar, let last = value.scalars.last(where: { !$0.range.isEmpty }) {
      let isFlow: Bool = value.shape == .flowList
      let items: [String] = new.map { YAML.scalar($0, preferring: last.style, inList: isFlow) }
      let lead: String =
        isFlow ? ", " : String(utf8: bytes[bytes.lineStart(at: last.range.lowerBound)..<last.range.lowerBound])
      let text: Bytes = adopting(items.map { lead + $0 + (isFlow ? "" : "\n") }.joined())
      try splice(
        [Splice(at: isFlow ? last.range.upperBound : bytes.nextLine(after: last.range.upperBound), insert: text)],
        key: "tags")
    } else {
      try rewriteDeclaredTags(wanted)
    }
    try verify(frontMatter.tags == wanted, key: "tags")
  }

  /// Gives each tag, declared or inline, the name that `transform` returns, or removes it for `nil`.
  mutating func mapTags(_ transform: (String) -> String?) throws {
    let displaced: [String] = try mapInlineTags(transform)
    try mapDeclaredTags(transform)
    if !displaced.isEmpty { try addTags(displaced) }
  }

  /// Returns the new names that cannot be written inline.
  ///
  /// A tag that is removed from among words loses only its "#", so that the sentence stays whole.
  private mutating func mapInlineTags(_ transform: (String) -> String?) throws -> [String] {
    var splices: [Splice] = []
    var displaced: [String] = []
    var rest: ArraySlice<Range<Int>> = try wholeOutline().tags[...]
    while let first = rest.first {
      let line: Range<Int> = bytes.lines(around: first)
      let tags: ArraySlice<Range<Int>> = rest.prefix { line.contains($0.lowerBound) }
      rest = rest.dropFirst(tags.count)
      let hasWords: Bool = bytes[line].count { !$0.isSpace } > tags.reduce(0) { $0 + $1.count + 1 }
      var isAnyKept: Bool = false
      for tag in tags {
        let name: String? = transform(String(utf8: bytes[tag]))
        if let new = name.map({ Bytes(("#" + $0).utf8) }), Tag.inlineName(at: 0, in: new)?.upperBound == new.count {
          splices.append(Splice(tag, with: new.dropFirst()))
          isAnyKept = true
          continue
        }
        if let name { displaced.append(name) }
        let hash: Int = tag.lowerBound - 1
        let next: Int = bytes[tag.upperBound...].drop(while: \.isBlank).startIndex
        splices.append(
          Splice(removing: hasWords ? hash..<hash + 1 : isAnyKept ? hash - 1..<tag.upperBound : hash..<next))
      }
      if !hasWords, !isAnyKept { splices.append(removal(ofLines: line)) }
    }
    applyToBody(splices)
    return displaced
  }

  private mutating func mapDeclaredTags(_ transform: (String) -> String?) throws {
    let mapped: [String] = frontMatter.tags.compactMap(transform)
    guard let value = frontMatter["tags"]?.value, mapped != frontMatter.tags else { return }
    let wanted: [String] = Tag.distinct(mapped)
    if wanted.isEmpty, bytes[value.range].offset(of: "#") == nil, value.shape != .blockList {
      try removeKey("tags", orSet: "[]")
    } else if value.shape == .scalar {
      try rewriteDeclaredTags(wanted)
    } else {
      var splices: [Splice] = []
      var seen: Set<String> = []
      for scalar in value.scalars where !scalar.isNull {
        guard let old = Tag.name(from: scalar.text) else { continue }
        guard let new = transform(old), seen.insert(Folding.key(new)).inserted else {
          splices.append(removal(of: scalar, from: value, isAfterKept: !seen.isEmpty))
          continue
        }
        let yaml: String = YAML.scalar(new, preferring: scalar.style, inList: value.shape == .flowList)
        if new != old { splices.append(Splice(scalar.range, with: yaml.utf8)) }
      }
      try splice(splices, key: "tags")
      if frontMatter["tags"]?.value.range.isEmpty == true { try removeKey("tags", orSet: "[]") }
    }
    try verify(frontMatter.tags == wanted, key: "tags")
  }

  /// Takes one element out of a list, with its dash or one of its commas, and leaves any comment.
  private func removal(of scalar: FrontMatter.Scalar, from list: FrontMatter.Value, isAfterKept: Bool) -> Splice {
    let before: Int = bytes[..<scalar.range.lowerBound].lastIndex { !$0.isBlank } ?? 0
    let after: Int = bytes[scalar.range.upperBound...].drop(while: \.isBlank).startIndex
    var range: Range<Int> = scalar.range
    if list.shape == .blockList || (isAfterKept && bytes[before] == ",") {
      range = before..<range.upperBound
    } else if bytes[safe: after] == "," {
      range = range.lowerBound..<bytes[(after + 1)...].drop(while: \.isBlank).startIndex
    }
    return Splice(removing: bytes.isAloneOnItsLines(range) ? bytes.lines(around: range) : range)
  }

  /// Writes the whole value: as a list, unless it is one text with commas and can stay so.
  private mutating func rewriteDeclaredTags(_ names: [String]) throws {
    let hasComma: (String) -> Bool = { $0.utf8.contains { $0 == "," } }
    if frontMatter.string("tags").map(hasComma) == true, names.count > 1, !names.contains(where: hasComma) {
      return try setText(names.joined(separator: ", "), for: "tags")
    }
    try setValue(YAML.list(names), for: "tags")
  }
}
