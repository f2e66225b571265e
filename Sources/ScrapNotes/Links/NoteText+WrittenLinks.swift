extension NoteText {
  /// The links of the front matter and of the body.
  func links(_ outline: Outline) -> [WrittenLink] { frontMatterLinks + outline.links }

  /// What the note's links name in the document.
  package var linkAddresses: [LinkAddress] { links(outline()).compactMap(\.address) }

  /// Files that the front matter names without a link, as in `cover: attachments/p.png`.
  ///
  /// Only the app that reads such a key knows what it means. So it keeps a file from being deleted, and is not rewritten.
  var mentions: [LinkAddress] {
    frontMatter.entries.flatMap(\.value.scalars).flatMap { scalar -> [LinkAddress] in
      let text = Bytes(scalar.text.utf8)
      guard text.contains(where: { $0.isOne(of: "./") }) else { return [] }
      if text.contains(where: { $0.isOne(of: "[<") }), case let links = Outline(of: scalar.text).links, !links.isEmpty {
        return links.filter { $0.syntax == .html || $0.syntax == .definition }.compactMap(\.address)
      }
      // Addresses and times have colons.
      guard !text.contains(where: { $0 == ":" || $0.isLineEnd }) else { return [] }
      var literal: LinkAddress? = LinkAddress(scalar.text)
      literal?.path = scalar.text
      return [LinkAddress(scalar.text), literal].compactMap(\.self)
    }
  }

  /// These are read from the source, since YAML takes an unquoted link for nested lists, or for an error.
  private var frontMatterLinks: [WrittenLink] {
    guard let range = frontMatter.range, bytes.firstOffset(of: "[", in: range) != nil else { return [] }
    let found: [WrittenLink] =
      WikiLink.candidates(in: bytes, range: range).map(WrittenLink.init) + inlineLinks(in: range)
    var scalars: ArraySlice<FrontMatter.Scalar> = frontMatter.entries.flatMap(\.value.scalars)[...]
    return found.sorted { $0.range.lowerBound < $1.range.lowerBound }.compactMap { written in
      var link: WrittenLink = written
      scalars = scalars.drop { $0.range.upperBound <= link.range.lowerBound }
      if let scalar = scalars.first, scalar.range.contains(link.range.lowerBound) {
        link.quoting = .yaml(scalar.style)
        link.destination = YAML.unescape(link.destination, in: scalar.style)
        return link
      }
      link.quoting = .bareYAML
      return isUnquotedLink(link) ? link : nil
    }
  }

  private func inlineLinks(in range: Range<Int>) -> [WrittenLink] {
    var links: [WrittenLink] = []
    var line: Int = range.lowerBound
    while line < range.upperBound {
      let words: ArraySlice<UInt8> = bytes[line..<bytes.lineEnd(at: line)].trimmed
      line = bytes.nextLine(after: line)
      guard Bytes(words).firstOffset(of: Bytes("](".utf8)) != nil else { continue }
      links += Outline(of: Bytes(words), from: 0, file: path, limits: limits).links
        .filter { $0.syntax == .markdown && $0.pathRange != nil }.map { $0.placed { $0 + words.startIndex } }
    }
    return links
  }

  /// Tells a link from a comment, and from a real list in a list, such as `[[1, 2]]` or `[["a"]]`.
  private func isUnquotedLink(_ link: WrittenLink) -> Bool {
    let lead: ArraySlice<UInt8> = bytes[..<link.range.lowerBound].trimmedAtEnd
    let name = Bytes(link.destination.utf8)
    let isNumbers: Bool = name.contains(44) && name.allSatisfy { $0.isDigit || $0.isOne(of: ",.+- ") }
    return lead.last?.isOne(of: ":-,[]") == true && name.first?.isOne(of: "\"'{") != true && !isNumbers
      && bytes[bytes.lineStart(at: link.range.lowerBound)...].first { !$0.isBlank } != "#"
  }
}
