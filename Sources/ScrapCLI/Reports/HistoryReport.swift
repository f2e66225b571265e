extension HistoryResult: Reportable {
  func report(_ request: Request) -> Report {
    Report(
      [
        .init(alignment: .right), .init(alignment: .right), .init(minimumWidth: 12), .init(minimumWidth: 20),
        .init(),
      ], rows: rows, json: entries.map { $0.step.fields + ["undone": $0.isUndone, "marks": $0.marks] }
    ).noting(isFiltered ? "No step matches." : "No steps yet.", if: entries.isEmpty)
  }

  private var rows: [[StyledText]] {
    guard let summaries else { return entries.map { row(for: [$0], summary: nil) } }
    var rest: ArraySlice<Entry> = entries[...]
    return summaries.map { summary in
      defer { rest = rest.dropFirst(summary.count) }
      return row(for: Array(rest.prefix(summary.count)), summary: summary)
    }
  }

  /// A line for one step, or for a run of them, newest first.
  private func row(for run: [Entry], summary: StepSummary?) -> [StyledText] {
    guard let entry = run.first, let oldest = run.last else { return [] }
    let step: StepRecord = entry.step
    let style: Style = step.isOf(.outside) ? .yellow : !step.isOf(.command) || entry.isUndone ? .dim : .plain
    let remarks: [StyledText?] = [
      run.contains { $0.step.id == nextUndo } ? StyledText("← undo", [.bold, .green]) : nil,
      step.id == nextRedo ? StyledText("← redo", [.bold, .green]) : nil,
      entry.isUndone ? StyledText("undone", .dim) : nil,
      entry.isMerged ? StyledText("merged in", .dim) : step.isFromElsewhere ? StyledText("made elsewhere", .dim) : nil,
    ]
    let marks: [StyledText] = entry.marks.map { StyledText("[\($0)]", .magenta) }
    let headline = StyledText(summary?.headline(of: entry) ?? step.headline, style)
    return [
      StyledText(run.count > 1 ? "\(oldest.step.step)-\(step.step)" : step.step, .cyan),
      StyledText(step.time.brief, .dim), StyledText(step.by ?? "", .green),
      ([headline] + [summary?.details].compactMap(\.self)).joined(separator: "  "),
      (remarks.compactMap(\.self) + marks).joined(separator: " "),
    ]
  }
}

extension StepSummary {
  private static let mostNames: Int = 2

  /// What to say in place of the newest step's name, if there is anything better.
  fileprivate func headline(of entry: HistoryResult.Entry) -> String? {
    if count > 1, let file = files.first { return "\(count) saves of \(file)" }
    guard entry.hasPlainName, files.count > 1 else { return nil }
    let named: [String] = files.prefix(Self.mostNames).map(\.description)
    let rest: Int = files.count - named.count
    return "Outside edit of "
      + (rest == 0 ? named.joined(separator: " and ") : "\(named.joined(separator: ", ")) and \(rest) more")
  }

  fileprivate var details: StyledText? {
    if let found {
      let place: StyledText = files.count > 1 ? StyledText("\(found.path): ", .dim) : ""
      return place + StyledText((found.isAdded ? "+ " : "- ") + found.line, found.isAdded ? .green : .red)
    }
    guard let words, words.added + words.removed > 0 else { return nil }
    let counts: [StyledText?] = [
      words.added > 0 ? StyledText("+\(words.added)", .green) : nil,
      words.removed > 0 ? StyledText("-\(words.removed)", .red) : nil,
    ]
    let quote: StyledText =
      words.firstAdded.map { StyledText($0, .dim) } ?? StyledText(words.firstRemoved ?? "", [.dim, .strikethrough])
    return
      "\(counts.compactMap(\.self).joined(separator: " ")) \(words.added + words.removed == 1 ? "word" : "words"): \(quote)"
  }
}
