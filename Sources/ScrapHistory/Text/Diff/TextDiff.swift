/// The differences between two texts, as the hunks of a unified diff.
package struct TextDiff: Sendable {
  package struct Line: Hashable, Sendable {
    package enum Kind: Sendable { case context, removed, added }

    package let kind: Kind
    /// The line with its line end, which only a text's last line can lack.
    package let bytes: Bytes
    /// Where in ``bytes`` the changed words are. Empty if the lines around it were rewritten altogether.
    package fileprivate(set) var changedWords: [Range<Int>] = []
  }

  package struct Hunk: Hashable, Sendable {
    /// The lines that the hunk covers in each text, counted from 0.
    package let old: Range<Int>
    package let new: Range<Int>
    package let lines: [Line]

    /// The hunk's first line in a unified diff, such as `@@ -1,3 +1,4 @@`.
    package var header: String {
      func span(_ lines: Range<Int>) -> String {
        "\(lines.lowerBound + (lines.isEmpty ? 0 : 1))" + (lines.count == 1 ? "" : ",\(lines.count)")
      }
      return "@@ -\(span(old)) +\(span(new)) @@"
    }
  }

  package let hunks: [Hunk]

  package init(from: Bytes, to: Bytes, context: Int = 3) {
    let old: [Text] = from[...].lines()
    let new: [Text] = to[...].lines()
    let context: Int = min(max(context, 0), old.count)
    var groups: [[Region]] = []
    // Comparing lines is cheaper than numbering them, and texts mostly grow at the end.
    let head: Int = zip(old, new).prefix { $0 == $1 }.count
    for rest in SequenceDiff(from: Array(old[head...]), to: Array(new[head...])).changes() {
      let change = Region(old: rest.old.shifted(by: head), new: rest.new.shifted(by: head))
      if let last = groups.last?.last, change.old.lowerBound - last.old.upperBound <= 2 * context {
        groups[groups.count - 1].append(change)
      } else {
        groups.append([change])
      }
    }
    hunks = groups.map { changes in
      let start: Int = max(changes[0].old.lowerBound - context, 0)
      var position: Int = start
      var lines: [Line] = []
      for change in changes {
        lines += old[position..<change.old.lowerBound].map { Line(kind: .context, bytes: Bytes($0)) }
        lines += Self.lines(replacing: old[change.old], with: new[change.new])
        position = change.old.upperBound
      }
      let after: ArraySlice<Text> = old[position...].prefix(context)
      lines += after.map { Line(kind: .context, bytes: Bytes($0)) }
      let newStart: Int = changes[0].new.lowerBound - (changes[0].old.lowerBound - start)
      let newEnd: Int = changes[changes.count - 1].new.upperBound + after.count
      return Hunk(old: start..<after.endIndex, new: newStart..<newEnd, lines: lines)
    }
  }

  private static func lines(replacing old: ArraySlice<Text>, with new: ArraySlice<Text>) -> [Line] {
    let removed: [Line] = old.map { Line(kind: .removed, bytes: Bytes($0)) }
    let added: [Line] = new.map { Line(kind: .added, bytes: Bytes($0)) }
    if old.isEmpty || new.isEmpty { return removed + added }
    let oldWords: [Text] = old.flatMap(Words.split)
    let newWords: [Text] = new.flatMap(Words.split)
    let changes: [Region] = SequenceDiff(from: oldWords, to: newWords).changes()
    let lost: [Text] = changes.flatMap { oldWords[$0.old] }
    let gained: [Text] = changes.flatMap { newWords[$0.new] }
    // Marks help to find a change among words that stayed, and are noise when next to none did.
    let before: Int = oldWords.count { !$0.isBlank }
    let after: Int = newWords.count { !$0.isBlank }
    if (before - lost.count { !$0.isBlank }) * 4 < min(before, after) { return removed + added }
    return marking(lost, in: removed, at: old) + marking(gained, in: added, at: new)
  }

  /// Marks words, which are slices of the same text as `places`, joining those that only a space separates.
  private static func marking(_ words: [Text], in lines: [Line], at places: ArraySlice<Text>) -> [Line] {
    var rest: ArraySlice<Text> = words[...]
    return zip(lines, places).map { line, place in
      var line: Line = line
      while let word = rest.first, word.startIndex < place.endIndex {
        rest.removeFirst()
        var range: Range<Int> = word.indices.shifted(by: -place.startIndex)
        if let last = line.changedWords.last, line.bytes[last.upperBound..<range.lowerBound].isBlank {
          range = line.changedWords.removeLast().lowerBound..<range.upperBound
        }
        line.changedWords.append(range)
      }
      return line
    }
  }
}
