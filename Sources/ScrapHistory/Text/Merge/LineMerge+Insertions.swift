extension LineMerge {
  /// The lines that one side inserted at a place, and that are still to be added.
  private struct Run {
    let side: Side
    var lines: ArraySlice<Int>
  }

  /// Adds what the sides inserted before a line of the base, in an order that does not depend on which side is ours.
  mutating func insert(ours: [Int], theirs: [Int], at gap: Int) {
    if ours.isEmpty && theirs.isEmpty { return }
    var runs: [Run] = [Run(side: .ours, lines: ours[...]), Run(side: .theirs, lines: theirs[...])]
    if ours.isEmpty || theirs.isEmpty { return add(runs) }
    let origins: [[Int]] = runs.map { run in run.lines.compactMap { self[run.side].origins[$0] } }
    let movedByBoth: Set<Int> = Set(origins[0]).intersection(origins[1])
    if origins[0].filter(movedByBoth.contains) != origins[1].filter(movedByBoth.contains) {
      return addClash(runs, movedByBoth: movedByBoth)
    }

    // Front matter that both sides added becomes one block.
    let fences: [Int] = gap == 0 ? runs.compactMap { FrontMatterSyntax.end(in: texts($0)) } : []
    if fences.count == 2 {
      addOnce(runs, count: 1)
      combine(zip(runs, fences).map { Run(side: $0.side, lines: $0.lines[1..<$1]) }, hasKeys: true)
      runs = zip(runs, fences).map { Run(side: $0.side, lines: $0.lines[$1...]) }
      addOnce(runs, count: 1)
      runs = dropping(1, from: runs)
    }
    combine(runs, hasKeys: gap > 0 && gap <= frontMatterEnd ?? 0)
  }

  /// Adds two runs, joined at the lines that both have.
  private mutating func combine(_ runs: [Run], hasKeys: Bool) {
    var rest: [Run] = runs
    for seam in seams(of: runs) {
      // Blank lines that both have before a seam belong to it.
      let before: [ArraySlice<Int>] = [rest[0].lines[..<seam.old], rest[1].lines[..<seam.new]]
      let blanks: Int = zip(before[0].reversed(), before[1].reversed())
        .prefix { self[.ours].lines[$0].text.isEmpty && self[.theirs].lines[$1].text.isEmpty }.count
      combineUnshared(zip(rest, before).map { Run(side: $0.side, lines: $1.dropLast(blanks)) }, hasKeys: hasKeys)
      rest = zip(rest, before).map { Run(side: $0.side, lines: $0.lines[($1.endIndex - blanks)...]) }
      addOnce(rest, count: blanks + 1)
      rest = dropping(blanks + 1, from: rest)
    }
    combineUnshared(rest, hasKeys: hasKeys)
  }

  /// The indices in two runs of the lines that both have, in the same order whichever side is ours.
  private func seams(of runs: [Run]) -> [Match] {
    let theirs: [Int: Int] = Dictionary(zip(runs[1].lines, runs[1].lines.indices)) { first, _ in first }
    var all: [Match] = []
    var independent: [Match] = []
    for (index, line) in zip(runs[0].lines.indices, runs[0].lines) {
      guard let seam = twins.seams[line], let partner = theirs[seam.theirs] else { continue }
      all.append(Match(old: index, new: partner))
      if seam.isIndependent { independent.append(Match(old: index, new: partner)) }
    }
    let shorter: Int = runs.map { texts($0).count { !$0.isBlank } }.min() ?? 0
    let matches: [Match] = 2 * all.count > shorter ? all : independent
    if sorted(runs).first?.side == .ours { return SequenceDiff.longestAscent(of: matches) }
    let mirrored: [Match] = matches.map { Match(old: $0.new, new: $0.old) }.sorted { $0.old < $1.old }
    return SequenceDiff.longestAscent(of: mirrored).map { Match(old: $0.new, new: $0.old) }
  }

  private mutating func combineUnshared(_ runs: [Run], hasKeys: Bool) {
    let ours: [Text] = texts(runs[0])
    let theirs: [Text] = texts(runs[1])
    if ours == theirs { return addOnce(runs, count: ours.count) }
    let (short, long): (Run, Run) = ours.count < theirs.count ? (runs[0], runs[1]) : (runs[1], runs[0])
    if isContained(short, in: long) {
      return add([long, Run(side: short.side, lines: short.lines.filter { self[short.side].origins[$0] != nil }[...])])
    }

    // A shared start is one change made twice, unless it is only the frame around two different things.
    var shared: ArraySlice<Text> = ours.prefix(zip(ours, theirs).prefix { $0 == $1 && !$0.isFrame }.count)
    while shared.last?.isBlank == true { shared.removeLast() }
    addOnce(runs, count: shared.count)
    let rest: [Run] = sorted(dropping(shared.count, from: runs))
    if hasKeys { addKeys(rest) } else { add(rest) }
  }

  /// Adds two runs of keys and values. No key may come out twice, since a reader would ignore one.
  private mutating func addKeys(_ runs: [Run]) {
    let keys: [[Text: Int]] = runs.map(outerKeys)
    var replacements: [Int: Text] = [:]
    var dropped: Set<Int> = []
    var joinedHere: [Int] = []
    for (key, first) in keys[0] {
      guard let second = keys[1][key] else { continue }
      guard let text = mergeValues(line(first, of: runs[0]).text, line(second, of: runs[1]).text) else {
        return addClash(runs)
      }
      if text != line(first, of: runs[0]).text, text != line(second, of: runs[1]).text {
        joinedHere.append(runs[0].side == .ours ? first : second)
      }
      replacements[first] = text
      dropped.insert(second)
    }
    joined += joinedHere.map { ($0, 0) }
    for index in runs[0].lines {
      guard let text = replacements[index] else {
        place(index, of: runs[0].side)
        continue
      }
      add(TextFile.Line(text: text, ending: line(index, of: runs[0]).ending))
    }
    for index in runs[1].lines where !dropped.contains(index) { place(index, of: runs[1].side) }
  }

  /// One line for a key that both sides added, if its value is all on that line and the two go together.
  private func mergeValues(_ first: Text, _ second: Text) -> Text? {
    if first == second { return first.trimmed.last?.isOne(of: ":[{|>") == true ? nil : first }
    guard let first = InlineList(first), let second = InlineList(second) else { return nil }
    return InlineList.merge(base: first.emptied, ours: first, theirs: second)
  }

  /// The keys that a run adds to the object around it, and their lines.
  private func outerKeys(_ run: Run) -> [Text: Int] {
    let depth: Int? = texts(run).filter { !$0.isBlank }.map { $0.prefix(while: \.isSpace).count }.min()
    var keys: [Text: Int] = [:]
    for (index, text) in zip(run.lines, texts(run)) where text.prefix(while: \.isSpace).count == depth {
      if self[run.side].origins[index] == nil, let entry = FrontMatterSyntax.entry(of: text) { keys[entry.key] = index }
    }
    return keys
  }

  private func sorted(_ runs: [Run]) -> [Run] {
    runs.sorted { first, second in
      rank(first) != rank(second)
        ? rank(first) < rank(second)
        : texts(first).joined(separator: [0x0A]).lexicographicallyPrecedes(texts(second).joined(separator: [0x0A]))
    }
  }

  /// Lines that continue what is above come first, then those that start something new, then moved ones.
  private func rank(_ run: Run) -> Int {
    guard let first = run.lines.first else { return 0 }
    if self[run.side].origins[first] != nil { return 3 }
    let text: Text = line(first, of: run).text
    return text.isBlank || text.first == 0x23 ? 2 : text.first?.isSpace == true ? 0 : 1
  }

  /// Whether all the new lines of one run are among the other's, in order.
  private func isContained(_ short: Run, in long: Run) -> Bool {
    func newTexts(_ run: Run) -> [Text] {
      run.lines.filter { self[run.side].origins[$0] == nil }.map { line($0, of: run).text }
    }
    var wanted: ArraySlice<Text> = newTexts(short)[...]
    guard short.lines.count < long.lines.count, !wanted.isEmpty else { return false }
    if wanted.contains(where: \.isFrame) { return newTexts(long).holds(Array(wanted)) }
    for text in newTexts(long) where text == wanted.first { wanted.removeFirst() }
    return wanted.isEmpty
  }

  /// Adds the first lines of two runs, which are equal.
  private mutating func addOnce(_ runs: [Run], count: Int) {
    for (ours, theirs) in zip(runs[0].lines, runs[1].lines).prefix(count) {
      let isOursMoved: Bool = self[.ours].origins[ours] != nil
      let isTheirsMoved: Bool = self[.theirs].origins[theirs] != nil
      if isOursMoved { place(ours, of: .ours) }
      if isTheirsMoved { place(theirs, of: .theirs) }
      if isOursMoved || isTheirsMoved { continue }
      var line: TextFile.Line = ends.converted(self[.ours].lines[ours])
      if line.ending != ends.converted(self[.theirs].lines[theirs]).ending { line.ending = ends.usual }
      // Only the fences of front matter can differ, in their spelling.
      if line.text != self[.theirs].lines[theirs].text { line.text = Text("---".utf8) }
      add(line)
      position = ours + 1
    }
  }

  /// Lines that one side merely moved here stay out of the clash, so that they keep the other side's changes.
  private mutating func addClash(_ runs: [Run], movedByBoth: Set<Int> = []) {
    func clashes(_ line: Int, of side: Side) -> Bool { self[side].origins[line].map(movedByBoth.contains) ?? true }
    func lines(of side: Side) -> [Int] {
      runs.filter { $0.side == side }.flatMap(\.lines).filter { clashes($0, of: side) }
    }
    let moved: [Run] = runs.map { run in
      Run(side: run.side, lines: run.lines.filter { !clashes($0, of: run.side) }[...])
    }
    addClash(ours: lines(of: .ours), theirs: lines(of: .theirs))
    for origin in movedByBoth.sorted() { placeFollowers(of: origin) }
    add(sorted(moved))
  }

  private mutating func add(_ runs: [Run]) {
    for run in runs {
      for line in run.lines { place(line, of: run.side) }
    }
  }

  private func dropping(_ count: Int, from runs: [Run]) -> [Run] {
    runs.map { Run(side: $0.side, lines: $0.lines.dropFirst(count)) }
  }

  private func line(_ index: Int, of run: Run) -> TextFile.Line { self[run.side].lines[index] }

  private func texts(_ run: Run) -> [Text] { run.lines.map { line($0, of: run).text } }
}
