extension NoteText {
  /// The line end that the note uses first.
  var newline: Bytes {
    let end: Int = bytes.lineEnd(at: 0)
    return end < bytes.count ? Bytes(bytes[end..<bytes.nextLine(after: 0)]) : [10]
  }

  /// Whether the last line lacks its end.
  var endsMidLine: Bool { bytes.last?.isLineEnd == false }

  /// Someone's text with the note's line ends, and with one at its end if `asLines`.
  func adopting(_ text: String, asLines: Bool = false) -> Bytes {
    let source = Bytes(text.utf8)
    let newline: Bytes = newline
    var result: Bytes = []
    var line: Int = 0
    while line < source.count {
      let end: Int = source.lineEnd(at: line)
      result += source[line..<end]
      if asLines || end < source.count { result += newline }
      line = source.nextLine(after: end)
    }
    return result
  }

  /// Changes the text below the front matter, which stays what it was even if the text now starts with dashes.
  mutating func applyToBody(_ splices: [Splice]) {
    let hadFrontMatter: Bool = frontMatter.range != nil
    let isFenceOpen: Bool = hadFrontMatter && body.isEmpty && endsMidLine && splices.contains { !$0.bytes.isEmpty }
    apply((isFenceOpen ? [Splice(at: bytes.count, insert: newline)] : []) + splices)
    if !hadFrontMatter, frontMatter.range != nil { apply([Splice(at: 0, insert: adopting("---\n---\n"))]) }
  }

  mutating func setBody(_ text: Bytes) { applyToBody([Splice(body.indices, with: text)]) }

  /// Makes the changes that turned `base` into `edited`, around those that the body has had since.
  mutating func merge(body edited: Bytes, from base: Bytes) throws {
    guard edited != base else { return }
    guard !body.elementsEqual(base) else { return setBody(edited) }
    let merge: (text: Bytes, isClean: Bool) = merging(body: edited, from: base)
    guard merge.isClean else { throw ScrapError.changedSinceRead("text", of: path) }
    setBody(merge.text)
  }

  /// The body with the changes that turned `base` into `edited`, which win any clash.
  func merging(body edited: Bytes, from base: Bytes) -> (text: Bytes, isClean: Bool) {
    // The body is decoded already, so stray bytes at its start must not be taken for the mark of UTF-16.
    let mark: Bytes = TextEncoding.utf8Mark
    let merge = TextMerge(base: mark + base, ours: mark + body, theirs: mark + edited)
    return (Bytes(merge.text(.theirs).dropFirst(mark.count)), merge.isClean)
  }

  /// A changed body with the note's line ends, unless the note mixes them.
  func respelling(_ text: String) -> Bytes {
    adopting(String(utf8: body)).elementsEqual(String(utf8: body).utf8) ? adopting(text) : Bytes(text.utf8)
  }

  /// Adds lines at the end, after an empty one if they would otherwise run into the last block or `isSetApart`.
  mutating func append(_ text: String, isSetApart: Bool = false) {
    let lines: Bytes = adopting(text, asLines: true)
    guard !lines.isEmpty else { return }
    var gap: Bytes = endsMidLine && !body.isEmpty ? newline : []
    let lastLine: ArraySlice<UInt8> = body.dropLast(
      endsMidLine ? 0 : bytes.count - bytes.previousLineEnd(before: bytes.count))
    if lastLine.last(where: { !$0.isBlank })?.isLineEnd == false, isSetApart || wouldRunOn(lines) { gap += newline }
    applyToBody([Splice(at: bytes.count, insert: gap + lines)])
  }

  /// Replaces every occurrence in the body, and returns whether there was one.
  mutating func replace(_ old: String, with new: String) -> Bool {
    let needle: Bytes = adopting(old)
    let replacement: Bytes = adopting(new)
    var splices: [Splice] = []
    while let start = bytes.firstOffset(of: needle, from: splices.last?.range.upperBound ?? frontMatter.bodyStart) {
      splices.append(Splice(start..<start + needle.count, with: replacement))
    }
    applyToBody(splices)
    return !splices.isEmpty
  }

  /// Removes whole lines, and the empty line before them if another or the end of the note follows.
  func removal(ofLines lines: Range<Int>) -> Splice {
    let previous: Int = bytes.previousLineEnd(before: lines.lowerBound)
    let isSetApart: Bool =
      previous > frontMatter.bodyStart && bytes[previous].isLineEnd && bytes[previous - 1].isLineEnd
      && bytes[safe: lines.upperBound]?.isLineEnd != false
    return Splice(removing: isSetApart ? previous..<lines.upperBound : lines)
  }

  private func wouldRunOn(_ lines: Bytes) -> Bool {
    let line: ArraySlice<UInt8> = lines.prefix { !$0.isLineEnd }
    guard let first = line.first else { return false }
    switch outline().lastBlock {
    case .list: return line.listMarker == nil && !first.isBlank
    case .quote: return first != ">"
    case .table: return first != "|"
    case .html: return true
    case .footnote: return !line.starts(with: "[^".utf8) && !first.isBlank
    // Such a line would turn the paragraph into a heading.
    case .paragraph: return line.allSatisfy { $0.isOne(of: "-= ") }
    default: return false
    }
  }
}
