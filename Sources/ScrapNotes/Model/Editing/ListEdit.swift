/// Removes, moves and inserts items in one pass over a note. What is nested in an item goes with it.
struct ListEdit {
  enum Content {
    /// The task with this index.
    case task(Int)
    case new(title: String, isChecked: Bool)
  }

  /// One item of the result, and the task beside which it stands.
  private struct Placement {
    enum Side {
      case before, inPlace, inside, after
    }

    var content: Content
    var anchor: Int
    var side: Side
  }

  private let note: NoteText
  private let tasks: [Outline.Task]
  /// The tasks that leave their places, and those among them that go for good.
  private var cut: Set<Int> = []
  private var removed: Set<Int> = []
  private var before: [Int: [Content]] = [:]
  private var after: [Int: [Content]] = [:]
  private var inside: [Int: [Content]] = [:]

  init(_ note: NoteText, tasks: [Outline.Task]) {
    self.note = note
    self.tasks = tasks
  }

  mutating func remove(_ index: Int) {
    cut.insert(index)
    removed.insert(index)
  }

  /// Puts an item beside `anchor`, at its level. The anchor must stay, and no moved task may lie inside another.
  mutating func insert(_ content: Content, at anchor: Int, isBefore: Bool) {
    if case .task(let index) = content { cut.insert(index) }
    if isBefore { before[anchor, default: []].append(content) } else { after[anchor, default: []].append(content) }
  }

  /// Puts a new item in one that holds no other.
  mutating func nest(_ content: Content, in anchor: Int) { inside[anchor, default: []].append(content) }

  /// The changed note, and for each of its tasks the index that it had. Throws if it reads back otherwise.
  func result() throws -> (note: NoteText, outline: Outline, origins: [Int?]) {
    var edited: NoteText = note
    if note.endsMidLine { edited.apply([Splice(at: note.bytes.count, insert: note.newline)]) }
    let placements: [Placement] = placements()
    edited.applyToBody(splices(for: placements, in: edited.bytes))
    if note.endsMidLine, edited.body.last?.isLineEnd == true {
      edited.apply([Splice(removing: edited.bytes.previousLineEnd(before: edited.bytes.count)..<edited.bytes.count)])
    }

    let expected: [Content] = placements.flatMap { placement in
      guard case .task(let index) = placement.content, placement.side != .inPlace else { return [placement.content] }
      return (index..<tasks[index].nestedEnd).map(Content.task)
    }
    let outline: Outline = try edited.wholeOutline()
    let isAsMeant: Bool = outline.tasks.elementsEqual(expected) { task, content in
      let title: ArraySlice<UInt8> = edited.bytes[edited.titleRange(of: task)]
      switch content {
      case .task(let index): return title == note.bytes[note.titleRange(of: tasks[index])]
      case .new(let new, _): return title.elementsEqual(new.utf8)
      }
    }
    guard isAsMeant else { throw ScrapError.cannotEdit(note.path, .listLayout) }
    return (edited, outline, expected.map { if case .task(let index) = $0 { index } else { nil } })
  }

  private func placements() -> [Placement] {
    var placements: [Placement] = []
    var open: [Int] = []
    var index: Int = 0
    while index < tasks.count {
      if cut.contains(index) {
        index = tasks[index].nestedEnd
      } else {
        placements += before[index, default: []].map { Placement(content: $0, anchor: index, side: .before) }
        placements.append(Placement(content: .task(index), anchor: index, side: .inPlace))
        placements += inside[index, default: []].map { Placement(content: $0, anchor: index, side: .inside) }
        open.append(index)
        index += 1
      }
      while let last = open.last, tasks[last].nestedEnd <= index {
        placements += after[open.removeLast(), default: []].map { Placement(content: $0, anchor: last, side: .after) }
      }
    }
    return placements
  }

  private func splices(for placements: [Placement], in text: Bytes) -> [Splice] {
    let newline: Bytes = note.newline
    var splices: [Splice] = []
    var numbers: [Int: Int] = firstNumbers(in: text)
    var markers: [Int: Bytes] = [:]
    for placement in placements {
      let task: Outline.Task = tasks[placement.anchor]
      if placement.side == .inside, case .new(let title, _) = placement.content {
        let anchor = ItemLayout(of: task, in: text)
        let item: Bytes = anchor.startOfNestedItem(usesTabs: usesTabs) + " [ ] \(title)".utf8 + newline
        splices.append(Splice(at: anchor.lines.upperBound, insert: item))
        continue
      }
      let number: Int? = numbers[task.list]
      guard placement.side != .inPlace || number != nil else { continue }
      numbers[task.list]? += 1
      let anchor = ItemLayout(of: task, in: text)
      let marker: Bytes = anchor.marker(numbered: number)
      guard placement.side != .inPlace else {
        splices.append(Splice(anchor.marker, with: marker))
        markers[anchor.marker.lowerBound] = marker
        continue
      }
      let item: Bytes =
        switch placement.content {
        case .task(let index): ItemLayout(of: tasks[index], in: text).text(marker: marker, indent: anchor.indent)
        case .new(let title, let isChecked): marker + " [\(isChecked ? "x" : " ")] \(title)".utf8 + newline
        }
      let gap: Bytes = task.isInTightList ? [] : Bytes(anchor.indent[...].trimmedAtEnd) + newline
      splices.append(
        placement.side == .before
          ? Splice(at: anchor.marker.lowerBound, insert: item + gap + anchor.indent)
          : Splice(at: anchor.lines.upperBound, insert: gap + anchor.indent + item))
    }
    return splices + removals(in: text, markers: markers)
  }

  private var usesTabs: Bool { tasks.contains { note.bytes[note.bytes.lineStart(at: $0.mark)] == "\t" } }

  /// The first number of each changed list that counts up by one, as it is to go on doing.
  private func firstNumbers(in text: Bytes) -> [Int: Int] {
    let changed: Set<Int> = Set((Array(cut) + before.keys + after.keys).map { tasks[$0].list })
    return Dictionary(grouping: tasks.filter { changed.contains($0.list) }, by: \.list).compactMapValues { list in
      guard let first = ItemLayout(of: list[0], in: text).number else { return nil }
      return zip(list, first...).allSatisfy { ItemLayout(of: $0, in: text).number == $1 } ? first : nil
    }
  }

  /// `markers` has the new markers of renumbered items, by where they stand.
  private func removals(in text: Bytes, markers: [Int: Bytes]) -> [Splice] {
    func line(at start: Int) -> BlockLine {
      var line = BlockLine(at: start, in: text)
      if let marker = markers[line.words.startIndex] { line.words = (marker + line.words.drop { !$0.isBlank })[...] }
      return line
    }
    func line(above start: Int) -> BlockLine? { line(at: start).above(in: text, bodyStart: note.frontMatter.bodyStart) }
    var ranges: [Range<Int>] = []
    var insertions: [Splice] = []
    // By where each begins, the empty lines to leave in place of the first items of lists.
    var gaps: [Int: Bytes] = [:]
    let firsts: Set<Int> = Set(Dictionary(zip(tasks.map(\.list), 0...)) { first, _ in first }.values)
    for index in cut.sorted() where tasks[index].mark >= ranges.last?.upperBound ?? 0 {
      let item = ItemLayout(of: tasks[index], in: text)
      let runs: [Range<Int>] = removed.contains(index) ? item.indentedLines : [item.lines]
      var range: Range<Int> = runs[0]
      // The outer item's marker stays for as long as something else may belong to it.
      if item.sharesLine, text[safe: range.upperBound]?.isBlank == true {
        range = item.marker.lowerBound..<min(range.upperBound + item.indent.count, text.lineEnd(at: range.upperBound))
        if !text[runs[0].upperBound..<range.upperBound].elementsEqual(item.indent) { range = runs[0] }
      } else if let last = ranges.last, text[last.upperBound..<range.lowerBound].trimmed.isEmpty {
        range = ranges.removeLast().lowerBound..<range.upperBound
      } else if firsts.contains(index) {
        gaps[range.lowerBound] = Bytes(item.indent[...].trimmedAtEnd) + note.newline
      }
      ranges += [range] + runs.dropFirst()
      // Text that stays becomes a paragraph, unless an earlier item takes it in, and must not swallow the next items.
      if let last = runs.last, last != item.lines, case let next = line(at: item.lines.upperBound), next.isWeakItem,
        gaps[range.lowerBound] != nil || line(above: text.lineStart(at: range.lowerBound))?.isInList(of: next) != true
      {
        let end: Int = text.previousLineEnd(before: last.upperBound == next.start ? last.lowerBound : next.start)
        insertions.append(Splice(at: end, insert: note.newline + next.emptied))
      }
    }
    return insertions
      + ranges.map { range in
        guard let gap = gaps[range.lowerBound],
          line(above: range.lowerBound)?.wouldRunInto(line(at: range.upperBound)) == true
        else { return note.removal(ofLines: range) }
        return Splice(range, with: gap)
      }
  }
}
