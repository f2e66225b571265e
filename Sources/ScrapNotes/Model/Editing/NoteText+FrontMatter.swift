// Each change is read back, and is refused unless its key says what was meant and all others say what they did.
extension NoteText {
  /// Sets a key to a text, in the quotes that it has, or removes it.
  package mutating func setText(_ text: String?, for key: String) throws {
    guard let text, !text.isEmpty else { return try removeKey(key) }
    try setValue(YAML.scalar(text, preferring: frontMatter[key]?.value.scalar?.style ?? .plain), for: key)
    try verify(frontMatter.string(key)?.isIdentical(to: text) == true, key: key)
  }

  /// A flag that is off is left out, unless a comment stands beside it.
  mutating func setFlag(_ isOn: Bool, for key: String) throws {
    guard frontMatter.flag(key) != isOn else { return }
    try isOn ? setValue("true", for: key) : removeKey(key, orSet: "false")
    try verify(frontMatter.flag(key) == isOn, key: key)
  }

  /// Puts YAML in place of a key's value, or adds the key after the others.
  mutating func setValue(_ yaml: String, for key: String) throws {
    if let entry = frontMatter[key] {
      let old: Range<Int> = writtenRange(of: entry.value)
      return try splice([Splice(old, with: ((old.isEmpty ? " " : "") + yaml).utf8)], key: key)
    }
    try addKey(key, lines: "\(keyIndent)\(key): \(yaml)\n")
  }

  /// Gives a key the value that it has in another text, written as it is there.
  mutating func copy(_ entry: FrontMatter.Entry, from other: NoteText) throws {
    let key: String = entry.key
    let wanted: [String] = entry.value.scalars.map(\.text)
    // The same words may be another value, in another shape or in quotes.
    let written: Bytes = adopting(String(utf8: other.bytes[other.range(of: entry)]))
    guard frontMatter[key].map({ Bytes(bytes[range(of: $0)]) }) != written else { return }
    let lines = String(utf8: other.bytes[other.bytes.lines(around: other.range(of: entry))])
    if let old = frontMatter[key] {
      try splice([Splice(bytes.lines(around: range(of: old)), with: adopting(lines))], key: key)
    } else {
      try addKey(key, lines: lines)
    }
    try verify(frontMatter[key]?.value.scalars.map(\.text) == wanted, key: key)
  }

  /// Whether the note starts with Hugo's or Zola's front matter, which those read only at the very top.
  var hasTOMLFrontMatter: Bool {
    bytes.starts(with: "+++".utf8) && bytes[3..<bytes.lineEnd(at: 0)].trimmed.isEmpty
      && bytes.firstOffset(of: Bytes("\n+++".utf8)) != nil
  }

  private mutating func addKey(_ key: String, lines: String) throws {
    guard !hasTOMLFrontMatter else { throw ScrapError.cannotEdit(path, .toml) }
    let text: Bytes = adopting(frontMatter.range == nil ? "---\n\(lines)---\n" : lines)
    try splice([Splice(at: frontMatter.range?.upperBound ?? 0, insert: text)], key: key)
  }

  /// Adds a draft's tags, and those of its keys that are missing, to the front matter that a note came with.
  ///
  /// The keys go first, where they can be read even if the rest is not valid YAML. What would do harm is left out.
  package mutating func addMetadata(of draft: NoteDraft) {
    guard let start = frontMatter.range?.lowerBound else { return }
    let lines: [String] = draft.metadata().filter { frontMatter[$0.key] == nil }.map { keyIndent + $0.line }
    var edited: NoteText = self
    edited.apply([Splice(at: start, insert: adopting(lines.joined()))])
    if edited.frontMatter.problem == nil || frontMatter.problem != nil { self = edited }
    edited = self
    if (try? edited.addTags(draft.tags.compactMap(Tag.name(from:)))) != nil { self = edited }
  }

  /// Removes a key's lines, and front matter that is left empty. To keep a comment, the key gets `emptyValue` instead.
  mutating func removeKey(_ key: String, orSet emptyValue: String = "\"\"") throws {
    while let entry = frontMatter[key] {
      let range: Range<Int> = range(of: entry)
      guard bytes.isAloneOnItsLines(range) else { return try setValue(emptyValue, for: key) }
      try splice([Splice(removing: bytes.lines(around: range))], key: key)
      if frontMatter.range?.isEmpty == true, FrontMatter(in: Bytes(body), limits: limits).range == nil {
        apply([Splice(removing: 0..<frontMatter.bodyStart)])
      }
    }
  }

  /// Makes splices that concern one key only.
  mutating func splice(_ splices: [Splice], key: String) throws {
    func others() -> [[String]] {
      frontMatter.entries.filter { $0.key != key }.map { [$0.key] + $0.value.scalars.map(\.text) }
    }
    if let problem = frontMatter.problem { throw ScrapError.invalidFrontMatter(path, problem) }
    // An anchor passes the value on to other keys.
    try verify(frontMatter[key].map { bytes[safe: $0.value.range.lowerBound] == "&" } != true, key: key)
    let oldEntries: [[String]] = others()
    let oldBody: ArraySlice<UInt8> = body
    apply(splices)
    try verify(frontMatter.problem == nil && others() == oldEntries && body == oldBody, key: key)
  }

  func verify(_ isAsMeant: Bool, key: String) throws {
    guard isAsMeant else { throw ScrapError.cannotEdit(path, .yamlLayout(key: key)) }
  }

  private var keyIndent: String {
    let start: Int? = frontMatter.entries.first?.keyRange.lowerBound
    return start.map { String(utf8: bytes[bytes.lineStart(at: $0)..<$0].prefix(while: \.isBlank)) } ?? ""
  }

  private func range(of entry: FrontMatter.Entry) -> Range<Int> {
    entry.keyRange.lowerBound..<writtenRange(of: entry.value).upperBound
  }

  /// A value without the line ends that close a block scalar.
  private func writtenRange(of value: FrontMatter.Value) -> Range<Int> {
    value.range.isEmpty ? value.range : bytes[value.range].trimmed.indices
  }
}
