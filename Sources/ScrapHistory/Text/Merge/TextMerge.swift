/// Two edits of one text, merged by line and then by word. Spec/merge.md states the rule.
///
/// ```swift
/// let undo = TextMerge(base: afterStep, ours: fileNow, theirs: beforeStep)
/// if undo.isClean { try files.write(undo.text(.ours), to: path) }
/// ```
package struct TextMerge {
  /// What to put where the two sides clash. Everything else is merged whatever the choice.
  package enum Choice: Sendable {
    case ours, theirs
    /// Our lines and then theirs, with no markers.
    case both
  }

  private enum Outcome {
    case settled(Bytes)
    case lines(MergedLines)
    /// The files cannot be merged as text, so they clash from end to end.
    case opaque(ours: Bytes, theirs: Bytes)
  }

  private let outcome: Outcome
  /// Our lines at each clash, counted from 1. Where we deleted lines, it is the line that now stands there.
  package let conflicts: [ClosedRange<Int>]

  package var isClean: Bool { conflicts.isEmpty }

  /// Both versions of each of the ``conflicts``, for showing. UTF-16 comes as UTF-8.
  package var clashes: [(ours: Bytes, theirs: Bytes)] {
    switch outcome {
    case .settled: []
    case .lines(let merged): merged.clashes.map { (merged.join($0.ours), merged.join($0.theirs)) }
    case .opaque(let ours, let theirs): [(ours, theirs)]
    }
  }

  /// Whether the files were merged as text. If not, ``Choice/both`` can only put one after the other.
  package var isText: Bool { if case .opaque = outcome { false } else { true } }

  package init(base: Bytes, ours: Bytes, theirs: Bytes) {
    if let settled = settle(base: base, ours: ours, theirs: theirs) {
      (outcome, conflicts) = (.settled(settled), [])
      return
    }
    guard let old = TextFile(base), let mine = TextFile(ours), let yours = TextFile(theirs),
      let merged = MergedLines(base: old, ours: mine, theirs: yours)
    else {
      (outcome, conflicts) = (.opaque(ours: ours, theirs: theirs), [1...max(ours[...].lines().count, 1)])
      return
    }
    outcome = .lines(merged)
    conflicts = merged.clashes.map { clash in
      let first: Int = max(min(clash.place.lowerBound + 1, mine.lines.count), 1)
      return first...max(first, clash.place.upperBound)
    }
  }

  package func text(_ choice: Choice) -> Bytes {
    switch outcome {
    case .settled(let bytes): bytes
    case .lines(let merged): merged.encoding.encode(merged.text(choice))
    case .opaque(let ours, let theirs): choice == .ours ? ours : choice == .theirs ? theirs : ours + theirs
    }
  }
}
