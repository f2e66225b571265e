extension NoteText {
  /// An attribute, the tag that holds it, and the tag that closes that one.
  private struct Holder {
    let attribute: RawHTML.Attribute
    let tag: RawHTML.Tag
    let closing: Range<Int>?
  }

  /// Removes the links to a file, and the lines that they leave empty. The words of a link among others stay.
  mutating func removeLinks(to file: TreePath, resolver: LinkResolver) throws {
    let all: [WrittenLink] = links(try wholeOutline())
    func leadsToFile(_ link: WrittenLink) -> Bool { link.address.flatMap { resolver.resolve($0, from: path) } == file }
    let holders: [Int: Holder] = all.contains { $0.syntax == .html } ? try holders() : [:]
    var staying: [Range<Int>: WrittenLink] = [:]
    for link in all where !leadsToFile(link) {
      if let label = label(of: link, in: holders[link.range.upperBound]) { staying[label] = link }
    }
    let splices: [Splice] = all.filter(leadsToFile).flatMap { link -> [Splice] in
      let cuts: [Splice] =
        link.syntax == .html ? removal(ofHTML: link, in: holders[link.range.upperBound]) : removal(of: link)
      // A link that had only the picture to show would become invisible.
      guard link.isEmbed, let whole = cuts.first?.range, let outer = staying[whole] else { return cuts }
      return [Splice(whole, with: Markdown.escape(outer.destination).utf8)] + cuts.dropFirst()
    }
    applyToBody(splices + byLines(splices).flatMap { tidying($0.lines, after: $0.splices) })
  }

  private func removal(of link: WrittenLink) -> [Splice] {
    guard !link.isEmbed, !bytes.isAloneOnItsLines(link.range) else { return [Splice(removing: link.range)] }
    guard let text = link.textRange else {
      return [Splice(link.range, with: (link.isWiki && link.quoting == .none ? link.text : "").utf8)]
    }
    return [link.range.lowerBound..<text.lowerBound, text.upperBound..<link.range.upperBound].map(
      Splice.init(removing:))
  }

  /// Removes the tag that is there for an attribute, with the tag that closes it. A video outlives its poster.
  ///
  /// What only looks like an attribute, in a script or in prose, loses no more than the file's path.
  private func removal(ofHTML link: WrittenLink, in holder: Holder?) -> [Splice] {
    guard let holder else { return link.pathRange.map { [Splice(removing: $0)] } ?? [] }
    guard ["src", "href", "data"].contains(holder.attribute.name) else {
      let range: Range<Int> = holder.attribute.range
      return [Splice(removing: bytes[..<range.lowerBound].trimmedAtEnd.endIndex..<range.upperBound)]
    }
    return [holder.tag.range, holder.closing].compactMap { $0.map(Splice.init(removing:)) }
  }

  /// The attributes of the body's tags, by where they end.
  private func holders() throws -> [Int: Holder] {
    var holders: [Int: Holder] = [:]
    var following: [String: RawHTML.Tag] = [:]
    for tag in try htmlTags().reversed() {
      let closing: Range<Int>? = following.updateValue(tag, forKey: tag.name).flatMap { $0.isClosing ? $0.range : nil }
      for attribute in tag.attributes {
        holders[attribute.range.upperBound] = Holder(attribute: attribute, tag: tag, closing: closing)
      }
    }
    return holders
  }

  /// All that a link shows.
  private func label(of link: WrittenLink, in holder: Holder?) -> Range<Int>? {
    guard link.syntax == .html else { return link.textRange.map { bytes[$0].trimmed.indices } }
    guard !link.isEmbed, let holder, let closing = holder.closing else { return nil }
    return bytes[holder.tag.range.upperBound..<closing.lowerBound].trimmed.indices
  }

  /// Splices in order, grouped by the lines that they share.
  private func byLines(_ splices: [Splice]) -> [(lines: Range<Int>, splices: [Splice])] {
    var groups: [(lines: Range<Int>, splices: [Splice])] = []
    for splice in splices.sorted(by: { $0.range.lowerBound < $1.range.lowerBound }) {
      guard let lines = groups.last?.lines, splice.range.lowerBound < lines.upperBound else {
        groups.append((bytes.lines(around: splice.range), [splice]))
        continue
      }
      groups[groups.count - 1].splices.append(splice)
      if splice.range.upperBound >= lines.upperBound {
        groups[groups.count - 1].lines = lines.lowerBound..<bytes.nextLine(after: splice.range.upperBound)
      }
    }
    return groups
  }

  /// Removes lines of which splices leave only the marks of a quote, or of a list item with nothing else in it.
  private func tidying(_ lines: Range<Int>, after splices: [Splice]) -> [Splice] {
    guard let start = splices.first?.range.lowerBound else { return [] }
    let shifted: [Splice] = splices.map {
      Splice($0.range.lowerBound - start..<$0.range.upperBound - start, with: $0.bytes)
    }
    guard Bytes(bytes[start..<lines.upperBound]).applying(shifted).allSatisfy(\.isSpace) else { return [] }
    let line = BlockLine(at: lines.lowerBound, in: bytes)
    let head: ArraySlice<UInt8> = bytes[min(line.words.startIndex, start)..<start].trimmed
    let above: BlockLine? = line.above(in: bytes, bodyStart: frontMatter.bodyStart)
    if let marker = head.listMarker {
      let box = String(utf8: head[marker.upperBound...].trimmed)
      guard ["", "[ ]", "[x]", "[X]"].contains(box) else { return [] }
      if let content = content(of: line, after: lines) {
        return box.isEmpty ? keeping(line, emptied: start..<lines.upperBound, above: above, content: content) : []
      }
    } else if !head.isEmpty {
      return []
    }
    let opensBlock: Bool = !head.isEmpty || line.quotes > above?.quotes ?? 0
    guard opensBlock, let above, above.wouldRunInto(BlockLine(at: lines.upperBound, in: bytes)) else {
      return [removal(ofLines: lines)]
    }
    return [Splice(lines, with: (line.quotes > above.quotes ? above : line).emptied + newline)]
  }

  /// The next line that belongs to an item, below the lines that it starts with.
  private func content(of item: BlockLine, after lines: Range<Int>) -> BlockLine? {
    var next = BlockLine(at: lines.upperBound, in: bytes, quotes: item.quotes)
    if next.quotes == item.quotes, next.startsWithLetter { return next }
    while next.words.isEmpty, next.quotes == item.quotes, next.start < bytes.count {
      next = BlockLine(at: bytes.nextLine(after: next.start), in: bytes, quotes: item.quotes)
    }
    return !next.words.isEmpty && next.quotes == item.quotes && next.column > item.column ? next : nil
  }

  /// Keeps the rest of an item in it. A bare marker holds nothing after an empty line, and cannot follow a paragraph.
  private func keeping(_ item: BlockLine, emptied: Range<Int>, above: BlockLine?, content: BlockLine) -> [Splice] {
    let codeColumn: Int = item.column + emptied.lowerBound - item.words.startIndex + 4
    if content.startsWithLetter, content.column < codeColumn {
      return [Splice(removing: emptied.lowerBound..<content.words.startIndex)]
    }
    let gap: Bytes = above.map { $0.isProse && !$0.isInList(of: item) } == true ? item.emptied + newline : []
    return [Splice(at: item.start, insert: gap), Splice(removing: emptied.upperBound..<content.start)]
  }
}
