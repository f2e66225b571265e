extension NoteText {
  /// Removes the links to a file, and the lines that they leave empty. The words of a link among others stay.
  mutating func removeLinks(to file: TreePath, resolver: LinkResolver) throws {
    let all: [WrittenLink] = links(try wholeOutline())
    func leadsToFile(_ link: WrittenLink) -> Bool { link.address.flatMap { resolver.resolve($0, from: path) } == file }
    let staying: [WrittenLink] = all.filter { !leadsToFile($0) }
    let splices: [Splice] = all.filter(leadsToFile).flatMap { link -> [Splice] in
      let cuts: [Splice] = link.syntax == .html ? removal(ofAttribute: link.range) : removal(of: link)
      // A link that had only the picture to show would become invisible.
      guard link.isEmbed, let whole = cuts.first?.range, let outer = staying.first(where: { wraps($0, whole) }) else {
        return cuts
      }
      return [Splice(whole, with: Markdown.escape(outer.destination).utf8)] + cuts.dropFirst()
    }
    let emptied: [Range<Int>] = Set(splices.map { bytes.lines(around: $0.range) }).filter { isEmptied($0, by: splices) }
    applyToBody(splices + emptied.map(removal(ofLines:)))
  }

  private func removal(of link: WrittenLink) -> [Splice] {
    guard !link.isEmbed, !bytes.isAloneOnItsLines(link.range) else { return [Splice(removing: link.range)] }
    guard let text = link.textRange else {
      return [Splice(link.range, with: (link.syntax == .wiki(nil) ? link.text : "").utf8)]
    }
    return [link.range.lowerBound..<text.lowerBound, text.upperBound..<link.range.upperBound].map(
      Splice.init(removing:))
  }

  /// Removes the tag that is there for an attribute, with the tag that closes it. A video outlives its poster.
  private func removal(ofAttribute attribute: Range<Int>) -> [Splice] {
    guard bytes[attribute.lowerBound].asciiLowercased != "p", let tag = tag(around: attribute) else {
      return [Splice(removing: bytes[..<attribute.lowerBound].trimmedAtEnd.endIndex..<attribute.upperBound)]
    }
    let name: Bytes = Bytes(bytes[tag].dropFirst().prefix(while: \.isLetter))
    let (closing, next): (Int?, Int?) = (
      bytes.firstOffset(of: Bytes("</".utf8) + name + ">".utf8, from: tag.upperBound),
      bytes.firstOffset(of: Bytes("<".utf8) + name + [32], from: tag.upperBound)
    )
    guard let closing, closing < next ?? .max else { return [Splice(removing: tag)] }
    return [Splice(removing: tag), Splice(removing: closing..<closing + name.count + 3)]
  }

  private func tag(around attribute: Range<Int>) -> Range<Int>? {
    guard let open = bytes[..<attribute.lowerBound].lastIndex(where: { $0 == "<" }), bytes[open + 1].isLetter else {
      return nil
    }
    var quote: UInt8?
    for offset in attribute.upperBound..<bytes.count {
      if quote == nil, bytes[offset] == ">" { return open..<offset + 1 }
      if bytes[offset] == quote {
        quote = nil
      } else if quote == nil, bytes[offset].isOne(of: "\"'") {
        quote = bytes[offset]
      }
    }
    return nil
  }

  /// Whether a range is all that a link shows.
  private func wraps(_ link: WrittenLink, _ range: Range<Int>) -> Bool {
    guard link.syntax == .html else { return link.textRange.map { bytes[$0].trimmed.indices } == range }
    return !link.isEmbed && tag(around: link.range)?.upperBound == bytes[..<range.lowerBound].trimmedAtEnd.endIndex
      && bytes[range.upperBound...].trimmed.starts(with: "</a>".utf8)
  }

  /// Whether splices leave no more of some lines than the marks of a quote, or of a list item with nothing nested in it.
  private func isEmptied(_ lines: Range<Int>, by splices: [Splice]) -> Bool {
    let own: [Splice] = splices.filter { $0.range.overlaps(lines) }.map { splice in
      let range: Range<Int> = splice.range.clamped(to: lines)
      return Splice(range.lowerBound - lines.lowerBound..<range.upperBound - lines.lowerBound, with: splice.bytes)
    }
    let rest: ArraySlice<UInt8> = Bytes(bytes[lines]).applying(own).drop { $0.isSpace || $0 == ">" }
    guard let marker = rest.trimmed.listMarker else { return rest.isEmpty }
    let indent: Int = bytes[lines.upperBound...].prefix { $0.isBlank || $0 == ">" }.count
    return indent <= marker.lowerBound
      && ["", "[ ]", "[x]", "[X]"].contains(String(utf8: rest[marker.upperBound...].trimmed))
  }
}
