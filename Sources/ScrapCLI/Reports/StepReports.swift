extension StepRecord {
  /// What the step did, as a line of history says it.
  var headline: String { isOf(.undo) ? "Undo \(name)" : isOf(.redo) ? "Redo \(name)" : name }

  var fields: Fields { ["step": step, "id": id, "kind": kind, "name": name, "time": time, "by": by, "paths": paths] }

  func isOf(_ other: Step.Kind) -> Bool { kind == other.description }
}

extension UndoResult: Reportable {
  func report(_ request: Request) throws -> Report {
    let fields: Fields = [
      "step": turns.last?.step.step, "name": turns.last?.step.name, "paths": Set(turns.flatMap(\.step.paths)).sorted(),
      "steps": turns.map(\.step.step),
    ]
    var report = Report(json: fields) { _ in turns.map(line) }
    report.steps = Set(turns.map(\.step.id))
    if let passedOver { report.notices.append("Note: \(Self.advice(onOutsideStep: passedOver)).") }
    return try report.noting("There was no more to \(isRedo ? "redo" : "undo").", if: ranOut).previewing(preview)
  }

  private func line(for turn: Turn) -> StyledText {
    let command: String = turn.command.map { " step \($0.step)" } ?? ""
    let origin: String = turn.command?.isFromElsewhere == true ? " (made elsewhere)" : ""
    let remark: String = turn.changedNothing ? ", which left nothing to change" : ""
    return "\(turn.step.isOf(.undo) ? "Undid" : "Redid")\(command)\(origin): \(turn.step.name)\(remark)"
  }
}

extension MarkResult: Reportable {
  func report(_ request: Request) throws -> Report {
    try Report("Marked this state as \"\(name)\"", json: Fields.withoutStep(name)).previewing(preview)
  }
}

extension GroupResult: Reportable {
  func report(_ request: Request) -> Report {
    isOpen ? Report(json: ["group": name]) : Report("Dropped the group \"\(name)\"", json: Fields.withoutStep(name))
  }
}

extension ErasureResult: Reportable {
  func report(_ request: Request) -> Report {
    let line: String =
      steps.isEmpty ? "History holds nothing to remove." : isDone ? "Removed \(loss)." : "This would remove \(loss):"
    let fields: Fields = .withoutStep(note == nil && !isOfText ? "Trim" : "Forget") + ["steps": steps.map(\.step)]
    let report: Report = Report(StyledText(line), json: fields).noting(isDone ? [] : listing)
    return
      report
      .noting(
        "\(note ?? .root) itself is still there. To leave no trace, \"delete\" it and forget it again.", if: keepsFile
      )
      .noting(
        "A cache from earlier runs keeps \(isOfText ? "the text" : "the note") until the next run without --no-cache.",
        if: missesCache)
  }

  /// The newest of the steps, for a person to look over before they go.
  var listing: [String] {
    let table = Table(
      [.init(alignment: .right), .init(alignment: .right), .init()],
      rows: steps.suffix(10).reversed().map { ["\($0.step)", "\($0.time.brief)", "\($0.headline)"] })
    return table.lines(width: nil).map { "  " + $0.plain }
      + (steps.count > 10 ? ["  and \(steps.count - 10) older"] : [])
  }
}

extension Fields {
  /// The keys of every verb that writes, for one that makes no step.
  fileprivate static func withoutStep(_ name: String) -> Fields { ["step": nil, "name": name, "paths": [String]()] }
}
