import CUTF8Proc

extension StyledText {
  /// The number of columns that the text takes.
  var width: Int {
    guard !isPrintableASCII else { return plain.utf8.count }
    return runs.reduce(0) { sum, run in run.text.reduce(sum) { $0 + $1.columns } }
  }

  /// The text, ending in "…" if it had to be cut to fit.
  func truncated(to limit: Int) -> StyledText {
    guard width > limit else { return self }
    var result = StyledText()
    var room: Int = limit - 1
    for run in runs where room >= 0 {
      let fitting: Substring = run.text.prefix { character in
        room -= character.columns
        return room >= 0
      }
      result += StyledText(fitting + (room < 0 ? "…" : ""), run.style)
    }
    return result
  }

  /// The text with spaces added to make it at least so wide.
  func padded(to target: Int) -> StyledText { self + .repeating(" ", target - width) }

  /// One line or more, broken at spaces and between wide characters, and inside a word only if it is too long.
  func wrapped(to limit: Int) -> [StyledText] {
    guard width > limit else { return [self] }
    let cells: [(character: Character, run: Int, columns: Int)] = runs.enumerated().flatMap { index, run in
      run.text.map { ($0, index, $0.columns) }
    }
    func line(_ range: Range<Int>) -> StyledText {
      var line = StyledText()
      var rest: Range<Int> = range
      while let last = rest.last, cells[last].character == " " { rest.removeLast() }
      while let first = rest.first {
        let part: Range<Int> = rest.prefix { cells[$0].run == cells[first].run }
        line += StyledText(String(cells[part].map(\.character)), runs[cells[first].run].style)
        rest = part.upperBound..<rest.upperBound
      }
      return line
    }
    func canBreak(before index: Int) -> Bool {
      if cells[index].character == " " || cells[index - 1].character == " " { return true }
      return (cells[index].columns == 2 || cells[index - 1].columns == 2)
        && !"、。，．！？：；）」』】ー,.!?:;)".contains(cells[index].character)
        && !"（「『【(".contains(cells[index - 1].character)
    }

    var lines: [StyledText] = []
    var start: Int = 0
    while start < cells.count {
      var end: Int = start + 1
      var used: Int = cells[start].columns
      while end < cells.count, used + cells[end].columns <= limit {
        used += cells[end].columns
        end += 1
      }
      let indent: Int = cells[start..<end].prefix { $0.character == " " }.endIndex
      if end < cells.count { end = (indent...end).dropFirst().last(where: canBreak) ?? end }
      lines.append(line(start..<end))
      start = cells[end...].prefix { $0.character == " " }.endIndex
    }
    return lines.isEmpty ? [self] : lines
  }
}

extension Character {
  fileprivate var columns: Int {
    guard !isASCII, let first = unicodeScalars.first else { return 1 }
    // A flag, a family or a keycap is one picture however many scalars spell it.
    let isPicture: Bool =
      first.properties.isEmojiPresentation
      || (first.properties.isEmoji && unicodeScalars.contains { $0 == "\u{FE0F}" || $0.properties.isEmojiModifier })
    if isPicture { return 2 }
    // The vowels and finals of decomposed Hangul share the cell of their initial.
    return unicodeScalars.reduce(0) {
      $0 + ((0x1160...0x11FF).contains($1.value) ? 0 : Int(utf8proc_charwidth(Int32($1.value))))
    }
  }
}
