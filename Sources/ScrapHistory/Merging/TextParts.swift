/// A text as the parts that a merge keeps or drops: the lines of a note, or the keys and values of any other file.
struct TextParts {
  /// Equal parts share an id in every text. A repeated one has another each time, so that a set can count.
  typealias ID = Int

  struct Part {
    let id: ID
    let text: Text
    /// In a note, the part's line, from 0.
    let line: Int
  }

  private(set) var all: [Part] = []
  private(set) var ids: Set<ID> = []

  init(_ bytes: Bytes, isProse: Bool) {
    let lines: [Text] = TextFile(bytes)?.lines.map(\.text) ?? bytes[...].lines()
    var counts: [ID: Int] = [:]
    for (number, line) in lines.enumerated() {
      for text in isProse ? [line] : line.split(whereSeparator: { $0.isOne(of: ",{}[]<>") }) where !text.isBlank {
        var hasher = Hasher()
        text.trimmed.withUnsafeBytes { hasher.combine(bytes: $0) }
        let first: ID = hasher.finalize()
        let id: ID = first &+ counts[first, default: 0]
        counts[first, default: 0] += 1
        all.append(Part(id: id, text: text, line: number))
        ids.insert(id)
      }
    }
  }

  /// The parts that are not among others.
  func except(_ others: Set<ID>) -> [Part] { all.filter { !others.contains($0.id) } }
}

extension Text {
  /// The words, in lower case and without a task's box.
  var words: Set<Text> { Set(Likeness.gist(of: self).split(separator: 0x20)) }
}

extension Bytes {
  /// This text with some of its lines, counted from 0, taken out.
  func removingLines(_ numbers: Set<Int>) -> Bytes {
    editingLines { lines in lines = lines.indices.filter { !numbers.contains($0) }.map { lines[$0] } }
  }

  func editingLines(_ edit: (inout [TextFile.Line]) -> Void) -> Bytes {
    guard var file = TextFile(self) else { return self }
    edit(&file.lines)
    return file.encoding.encode(TextFile.join(file.lines, ending: file.usualEnding ?? .lineFeed))
  }

  /// The lines of this text that another has too. As a merge base, it loses nothing of either.
  func lines(alsoIn other: Bytes) -> Bytes {
    var counts: [Text: Int] = [:]
    for line in TextFile(other)?.lines ?? [] { counts[line.text, default: 0] += 1 }
    return editingLines { lines in
      lines = lines.filter { line in
        counts[line.text, default: 0] -= 1
        return counts[line.text, default: 0] >= 0
      }
    }
  }
}
