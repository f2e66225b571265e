extension NoteText {
  /// The body with line feeds for line ends, unless it mixes them.
  var editorText: String {
    let text = String(utf8: body)
    guard newline != [10], adopting(text).elementsEqual(text.utf8) else { return text }
    return String(utf8: newline == [13] ? body.map { $0 == 13 ? 10 : $0 } : body.filter { $0 != 13 })
  }

  /// Makes the body an editor's text. Merging keeps the bytes that are not UTF-8, which an editor cannot hold.
  mutating func setEditorText(_ text: String) {
    let edited: Bytes = respelling(text)
    let merge = TextMerge(base: Bytes(String(utf8: body).utf8), ours: Bytes(body), theirs: edited)
    setBody(merge.text(.theirs))
  }
}
