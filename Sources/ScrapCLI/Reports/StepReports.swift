extension Step {
  /// What the step did, as a line of history says it.
  var headline: String { kind == .undo ? "Undo \(name)" : kind == .redo ? "Redo \(name)" : name }

  var fields: Fields {
    ["step": label, "id": id, "kind": kind.description, "name": name, "time": time.wholeSeconds, "paths": paths]
  }
}

extension Report {
  /// A command's report. Without a step, it either changed nothing or is part of an open group.
  init(step: Step?, name: String, edits: [FileEdit], extra: Fields = [:]) {
    let paths: [TreePath] = step?.paths ?? Set(edits.differences.flatMap(\.edit.paths)).sorted()
    // A name may not tell of links that followed, or of attachments that went along.
    let count: Int = step?.changes.count(where: \.isAboutFile) ?? 0
    let reach: String = count > 1 && !name.split(separator: " ").contains("\(count)") ? " (\(count) files)" : ""
    let line: StyledText =
      if let step { "\(StyledText("Step \(step.label):", .dim)) \(step.name)\(reach, .dim)" } else if edits.isEmpty {
        "Nothing changed."
      } else { "\(StyledText("In the group:", .dim)) \(name)" }
    self.init(line, json: ["step": step?.label, "name": step?.name ?? name, "paths": paths] + extra)
    steps = Set([step?.id].compactMap(\.self))
  }

  /// The same report, with a line for each of the first attachments that the step removed.
  func naming(removed: [TreePath]) -> Report {
    let named: ArraySlice<TreePath> = removed.sorted().prefix(10)
    let rest: [StyledText] = removed.count > named.count ? ["and \(removed.count - named.count) more"] : []
    return adding(lines: named.map { "Removed \($0)" } + rest)
  }

  /// Undos or redos, each with the command that it is about if history still has that.
  init(turns: [(step: Step, command: Step?)]) {
    let fields: Fields = [
      "step": turns.last?.step.label, "name": turns.last?.step.name, "paths": Set(turns.flatMap(\.step.paths)).sorted(),
      "steps": turns.map(\.step.label),
    ]
    self.init(json: fields) { _ in
      turns.map { step, command in
        let origin: String = command?.isFromElsewhere == true ? " (made elsewhere)" : ""
        let remark: String = step.changes.isEmpty ? ", which left nothing to change" : ""
        return
          "\(step.kind == .undo ? "Undid" : "Redid")\(command.map { " step \($0.label)" } ?? "")\(origin): \(step.name)\(remark)"
      }
    }
    steps = Set(turns.map(\.step.id))
  }

  init(history: History, limit: Int?) {
    let steps: ArraySlice<Step> = history.steps.prefix(limit ?? .max)
    func row(_ step: Step) -> [StyledText] {
      let style: Style =
        step.kind == .outside ? .yellow : step.kind != .command || history.isUndone(step) ? .dim : .plain
      let remarks: [StyledText?] = [
        step.id == history.nextUndo?.id ? StyledText("← undo", [.bold, .green]) : nil,
        step.id == history.nextRedo?.id ? StyledText("← redo", [.bold, .green]) : nil,
        history.isUndone(step) ? StyledText("undone", .dim) : nil,
        history.isMerged(step)
          ? StyledText("merged in", .dim) : step.isFromElsewhere ? StyledText("made elsewhere", .dim) : nil,
      ]
      let marks: [StyledText] = history.marks(at: step).map { StyledText("[\($0)]", .magenta) }
      return [
        StyledText(step.label, .cyan), StyledText(step.time.brief, .dim), StyledText(step.headline, style),
        (remarks.compactMap(\.self) + marks).joined(separator: " "),
      ]
    }
    self.init(
      [.init(alignment: .right), .init(alignment: .right), .init(minimumWidth: 20), .init()], rows: steps.map(row),
      json: steps.map { $0.fields + ["undone": history.isUndone($0), "marks": history.marks(at: $0)] })
    if steps.isEmpty { notices = ["No steps yet."] }
  }

  /// A merge's report, with both sides of each passage that clashed.
  init(merge: MergeResult, name: String, edits: [FileEdit] = []) {
    let plain: Report = Report(step: merge.step, name: name, edits: edits)
    let fields: Fields = [
      "step": merge.step?.label, "name": merge.step?.name ?? name, "paths": merge.step?.paths ?? [],
      "conflicts": merge.conflicts.map(\.path),
    ]
    self.init(json: fields) { terminal in
      try plain.lines(terminal)
        + merge.conflicts.flatMap { conflict in
          let notice: String =
            conflict.otherPath.map { "The other \(conflict.path) is now \($0); links to it still lead to this copy's" }
            ?? "Both versions are kept where they clash in \(conflict.path)"
          return [StyledText(notice, .yellow)]
            + conflict.clashes.flatMap { clash in
              zip(["  < ", "  > "], [clash.ours, clash.theirs]).flatMap { sign, text in
                StyledText.lines(of: TextEncoding.text(of: text)).map { StyledText(sign, .dim) + $0 }
              }
            }
        }
    }
    steps = plain.steps
  }
}
