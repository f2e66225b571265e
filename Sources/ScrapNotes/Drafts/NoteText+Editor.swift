extension NoteText {
  /// The body with line feeds for line ends. Among mixed ones, a carriage return that stands alone stays.
  var editorText: String {
    let text = String(utf8: body)
    guard body.contains(13) else { return text }
    guard !mixesLineEnds else { return String(utf8: Bytes(text.utf8).withLineFeeds.text) }
    return String(utf8: newline == [13] ? body.map { $0 == 13 ? 10 : $0 } : body.filter { $0 != 13 })
  }

  /// Makes the body an editor's text. Merging keeps the bytes that are not UTF-8, which an editor cannot hold.
  mutating func setEditorText(_ text: String) {
    let seen = Bytes(String(utf8: body).utf8)
    let edited: Bytes = mixesLineEnds ? seen.keepingLineEnds(in: Bytes(text.utf8)) : adopting(text)
    let wasFencedOff: Bool = bodyLooksLikeFrontMatter && Bytes(head.utf8) == adopting("---\n---\n")
    setBody(merging(body: edited, from: seen).text)
    // The empty front matter was there only to keep the text from being taken for it.
    if wasFencedOff, !bodyLooksLikeFrontMatter { apply([Splice(removing: 0..<frontMatter.bodyStart)]) }
  }

  private var mixesLineEnds: Bool {
    let text = String(utf8: body)
    return !adopting(text).elementsEqual(text.utf8)
  }

  private var bodyLooksLikeFrontMatter: Bool { FrontMatter(in: Bytes(body), limits: limits).range != nil }
}

extension [UInt8] {
  /// The text with LF for CRLF, and where each of its bytes, and its end, came from.
  fileprivate var withLineFeeds: (text: Bytes, offsets: [Int]) {
    let offsets: [Int] = indices.filter { $0 == 0 || self[$0] != 10 || self[$0 - 1] != 13 }
    return (offsets.map { self[$0...].starts(with: [13, 10]) ? 10 : self[$0] }, offsets + [count])
  }

  /// An edit of the text with line feeds, in which each line ends as it did. A new line ends as the one it is put in.
  fileprivate func keepingLineEnds(in edited: Bytes) -> Bytes {
    let (shown, offsets): (Bytes, [Int]) = withLineFeeds
    let splices: [Splice] = ByteChange.all(from: shown, to: edited.withLineFeeds.text).map { change in
      var end: Int? = shown[change.old.startIndex...].firstIndex(of: 10) ?? shown.lastIndex(of: 10)
      var bytes: Bytes = []
      for byte in change.new {
        if byte == 10, let own = end {
          if self[offsets[own]] == 13 { bytes.append(13) }
          if change.old.indices.contains(own) { end = change.old[(own + 1)...].firstIndex(of: 10) ?? own }
        }
        bytes.append(byte)
      }
      return Splice(offsets[change.old.startIndex]..<offsets[change.old.endIndex], with: bytes)
    }
    return applying(splices)
  }
}
