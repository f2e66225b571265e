/// Two edits of one file, merged by structure if it is JSON, and else by line and by word. Spec/merge.md states the rule.
///
/// ```swift
/// let undo = TextMerge(base: afterStep, ours: fileNow, theirs: beforeStep)
/// if undo.isClean { try files.write(undo.text(.ours), to: path) }
/// ```
package struct TextMerge {
  /// What to put where the two sides clash. Everything else is merged whatever the choice.
  package enum Choice: Sendable {
    case ours, theirs
    /// Our lines and then theirs, with no markers. Where there is room for only one side, it is ours.
    case both
  }

  private enum Outcome {
    case whole(Bytes)
    case lines(MergedLines, TextFile.Encoding)
    case json(JSONMerge, TextFile.Encoding)
    /// The files cannot be merged as text, so they clash from end to end.
    case opaque(ours: Bytes, theirs: Bytes)
  }

  private let outcome: Outcome
  private let shown: [ShownClash]
  /// Our lines at each clash, counted from 1. Where we deleted lines, it is the line that now stands there.
  package let conflicts: [ClosedRange<Int>]

  package var isClean: Bool { conflicts.isEmpty }

  /// Both versions of each of the ``conflicts``, for showing: lines, or in JSON the values. UTF-16 comes as UTF-8.
  package var clashes: [(ours: Bytes, theirs: Bytes)] { shown.map { ($0.ours, $0.theirs) } }

  /// Whether the files were merged as text.
  package var isText: Bool { if case .opaque = outcome { false } else { true } }

  /// Whether ``Choice/both`` holds both sides of every clash. If not, keep `text(.theirs)` too, or their side is lost.
  package var canKeepBoth: Bool {
    if case .lines(let merged, _) = outcome { merged.canKeepBoth } else { isClean }
  }

  /// Our lines, from 1 and ascending, in which two different edits were joined into a line that neither side wrote.
  package var joinedLines: [Int] {
    if case .lines(let merged, _) = outcome { merged.joinedLines.map { $0 + 1 } } else { [] }
  }

  package init(base: Bytes, ours: Bytes, theirs: Bytes) {
    var lineCount: Int = 0
    if let agreed = mergeWhole(base: base, ours: ours, theirs: theirs) {
      outcome = .whole(agreed)
    } else if let mine = TextFile(ours), let yours = TextFile(theirs),
      let merged = Self.merge(base: TextFile(base), ours: mine, theirs: yours)
    {
      outcome = merged
      lineCount = mine.lines.count
    } else {
      outcome = .opaque(ours: ours, theirs: theirs)
      lineCount = ours[...].lines().count
    }
    shown =
      switch outcome {
      case .whole: []
      case .lines(let merged, _): merged.clashes
      case .json(let merged, _): merged.clashes
      case .opaque: [ShownClash(ours: ours, theirs: theirs, lines: 0..<lineCount)]
      }
    conflicts = shown.map { clash in
      let first: Int = max(min(clash.lines.lowerBound + 1, lineCount), 1)
      return first...max(first, clash.lines.upperBound)
    }
  }

  package func text(_ choice: Choice) -> Bytes {
    switch outcome {
    case .whole(let bytes): bytes
    case .lines(let merged, let encoding): encoding.encode(merged.text(choice))
    case .json(let merged, let encoding): encoding.encode(merged.text(choosing: choice == .theirs ? .theirs : .ours))
    case .opaque(let ours, let theirs): choice == .theirs ? theirs : ours
    }
  }

  /// Fails if the base is no text and the sides are not JSON, or if the result would mix encodings.
  private static func merge(base: TextFile?, ours: TextFile, theirs: TextFile) -> Outcome? {
    guard let old = base ?? TextFile([]),
      let encoding = mergeWhole(base: old.encoding, ours: ours.encoding, theirs: theirs.encoding)
    else { return nil }
    func isUTF8(_ text: Text) -> Bool { String(validating: text, as: UTF8.self) != nil }
    let wasConverted: Bool =
      !isUTF8(old.content) && [ours, theirs].contains { $0.content.contains { $0 >= 0x80 } && isUTF8($0.content) }
    let mayMix: Bool = encoding.isWide || wasConverted

    let ends = LineEnds(base: old, ours: ours, theirs: theirs)
    if let merged = JSONMerge(
      base: ends.content(of: old), ours: ends.content(of: ours), theirs: ends.content(of: theirs))
    {
      let mixes: Bool = mayMix && ![Side.ours, .theirs].allSatisfy { isUTF8(merged.text(choosing: $0)[...]) }
      return mixes ? nil : .json(merged, encoding)
    }
    guard base != nil else { return nil }
    let merged = MergedLines(base: old, ours: ours, theirs: theirs)
    let mixes: Bool = mayMix && ![Choice.both, .theirs].allSatisfy { isUTF8(merged.text($0)[...]) }
    return mixes ? nil : .lines(merged, encoding)
  }
}
