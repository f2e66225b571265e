extension NoteText {
  /// What a note's comments hide from its readers, be they between `%%` or of HTML.
  package struct Comments {
    /// Whether the last `%%` has no partner, and so hides the rest of the note.
    package let isUnclosed: Bool
    /// What links name within comments, and what is named anywhere else.
    package let hidden: [LinkAddress]
    package let shown: [LinkAddress]
  }

  /// Whether a file may have comments, which is much quicker to tell than whether it has.
  package static func mayHoldComments(_ file: Bytes) -> Bool {
    ["%%", "<!--", "%\0%", "<\0!\0-"].contains { file.firstOffset(of: Bytes($0.utf8)) != nil }
  }

  package var hasComments: Bool {
    !MarkdownSource(bytes, from: frontMatter.bodyStart, limits: limits).comments.isEmpty
      || (try? htmlRuns())?.allSatisfy(\.comments.isEmpty) == false
  }

  package var comments: Comments {
    let own: [Range<Int>] = MarkdownSource(bytes, from: frontMatter.bodyStart, limits: limits).comments
    let html: [Range<Int>] = ((try? htmlRuns()) ?? []).flatMap(\.comments)
    let all: [Range<Int>] = (own + html + footnotes(onlyOf: own + html)).sorted { $0.lowerBound < $1.lowerBound }
    let links: [WrittenLink] = links(outline())
    // A definition shows only through the links that use it, which may all be in comments.
    let definitions: [WrittenLink] = all.isEmpty ? [] : links.filter { $0.syntax == .definition }
    let shown: [WrittenLink] = links.filter { link in
      link.syntax != .definition
        && all[..<all.partitionPoint { $0.lowerBound > link.range.lowerBound }].last?.contains(link.range.lowerBound)
          != true
    }
    return Comments(
      isUnclosed: own.last.map { $0.count < 4 || !bytes[$0].suffix(2).allSatisfy { $0 == "%" } } == true,
      hidden: (Outline(ofComments: all, in: bytes, file: path, limits: limits).links + definitions).compactMap(
        \.address),
      shown: shown.compactMap(\.address) + mentions)
  }

  /// The note as others may see it, with no title, tag or link from a comment.
  ///
  /// The comments of HTML stay, except in a text file's title, since they part the blocks around them.
  package var withoutComments: NoteText {
    let own: [Range<Int>] = MarkdownSource(bytes, from: frontMatter.bodyStart, limits: limits).comments
    let html: [Range<Int>] =
      bytes.firstOffset(of: Bytes("<!--".utf8)) == nil ? [] : ((try? htmlRuns()) ?? []).flatMap(\.comments)
    let splices: [Splice] = (own + footnotes(onlyOf: own + html)).map { comment in
      guard bytes.startsLine(at: comment.lowerBound), bytes.endsLine(at: comment.upperBound) else {
        // The blanks after it could make code of a line, or a break of its end.
        let isApart: Bool = bytes[safe: comment.lowerBound - 1]?.isSpace != false
        return Splice(
          removing: comment
            .lowerBound..<(isApart
            ? bytes[comment.upperBound...].drop(while: \.isBlank).startIndex : comment.upperBound))
      }
      // What follows at the top must not become front matter, or a text file's title.
      return Splice(
        bytes.lines(around: comment), with: bytes.lineStart(at: comment.lowerBound) == frontMatter.bodyStart ? [10] : []
      )
    }
    var text: NoteText = self
    text.apply(splices)
    if let line = text.titleLine, !RawHTML(text.bytes[line]).comments.isEmpty {
      text.apply(RawHTML(text.body).comments.filter { line.contains($0.lowerBound) }.map(Splice.init(removing:)))
    }
    return text
  }

  /// The definitions of the footnotes that only some comments refer to, directly or through one another.
  private func footnotes(onlyOf comments: [Range<Int>]) -> [Range<Int>] {
    var pending: [String] = comments.flatMap(labels(in:))
    guard !pending.isEmpty else { return [] }
    var places: [String: Range<Int>] = [:]
    var open: [String] = []
    // What each footnote refers to. The main text has no label.
    var references: [String?: [String]] = [:]
    try? Markdown.parse(bytes, from: frontMatter.bodyStart, file: "", limits: limits) { event in
      switch event {
      case .enterBlock(.footnote(let label)): open.append(label.lowercased())
      case .leaveBlock(.footnote): _ = open.popLast()
      case .enterSpan(.footnoteReference(let label)): references[open.last, default: []].append(label.lowercased())
      case .text(let text):
        guard let label = open.last, let range = text.range else { return }
        let start: Int = places[label]?.lowerBound ?? bytes.lineStart(at: range.lowerBound)
        places[label] = start..<max(start, bytes.lineEnd(at: range.upperBound))
      default: break
      }
    }
    func reached(from labels: inout [String]) -> Set<String> {
      var found: Set<String> = []
      while let label = labels.popLast() { if found.insert(label).inserted { labels += references[label] ?? [] } }
      return found
    }
    var shown: [String] = references[nil] ?? []
    return reached(from: &pending).subtracting(reached(from: &shown)).compactMap { places[$0] }
  }

  private func labels(in range: Range<Int>) -> [String] {
    bytes[range].split(separator: UInt8(ascii: "[")).filter { $0.first == "^" }.map {
      String(utf8: $0.dropFirst().prefix { $0 != "]" }).lowercased()
    }
  }
}

extension Outline {
  /// The outline of what some comments hold, at the offsets that this has in the whole text.
  init(ofComments comments: [Range<Int>], in text: Bytes, file: TreePath, limits: Limits) {
    var inside = Bytes(repeating: 10, count: comments.map(\.upperBound).max() ?? 0)
    for comment in comments {
      // An indent would make code of a line, now that the list around it is gone.
      var isIndent: Bool = true
      for offset in comment.dropFirst(text[comment.lowerBound] == "%" ? 2 : text[comment.lowerBound] == "<" ? 4 : 0) {
        let isMark: Bool = text[offset] == "%" && (text[safe: offset + 1] == "%" || text[safe: offset - 1] == "%")
        isIndent = text[offset].isLineEnd || isIndent && text[offset].isBlank
        if !isIndent && !isMark { inside[offset] = text[offset] }
      }
    }
    self.init(of: inside, from: 0, file: file, limits: limits)
  }
}
