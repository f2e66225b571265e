extension Session {
  /// Naming the step in the way is a courtesy, which may cost two merges for each step that is looked at.
  private static let mostSuspects: Int = 200

  /// The later step that keeps `step` from being taken back: going back, the first without which it would fit.
  func obstacle(_ conflict: Conflict, to step: Step, inverse: [FileEdit]) throws -> Step? {
    if case .removed = conflict.reason, let removal = try index.fate(of: conflict.path, after: step.position).removal {
      return try index.step(removal)
    }
    let reversal: FileEdit? = try inverse.first { edit in
      try edit.before.flatMap { try index.follow($0.path, after: step.position) } == conflict.path
    }
    // Other programs' folders are not recorded, but the files in them are.
    let path: TreePath = try files.walk(conflict.path).first { !$0.entry.isFolder }?.path ?? conflict.path
    let suspects: [(step: Step, change: FileChange)] = try lastingChanges(to: path, after: step.position)
    var text: Bytes? = try files.entry(at: path).flatMap { try PlacedEntry(path, $0).text() }
    let culprit: Step? = try suspects.prefix(Self.mostSuspects).first { suspect, change in
      func side(_ version: FileVersion?) -> PlacedEntry? { version.flatMap { try? entry(for: $0, in: suspect.id) } }
      switch conflict.reason {
      case .removed: return true
      case .created: return change.before == nil || change.isMove
      case .moved: return change.isMove
      case .changed: return try change.before?.value == reversal?.before.map(FileVersion.init)?.value
      case .lines:
        if change.before?.value == change.after?.value { return false }
        guard let base = try? reversal?.before?.text(), let wanted = try? reversal?.after?.text(), let later = text,
          let after = try? side(change.after)?.text(), let before = try? side(change.before)?.text()
        else { return true }
        let earlier: Bytes = TextMerge(base: after, ours: later, theirs: before).text(.theirs)
        text = earlier
        return TextMerge(base: base, ours: earlier, theirs: wanted).isClean
      }
    }?.step
    return try culprit ?? suspects.first?.step ?? index.steps(touching: path).last { $0.position > step.position }
  }

  /// The changes to a file under any of its names, newest first, without those that an undo has cancelled out.
  private func lastingChanges(to path: TreePath, after position: Position) throws -> [(Step, FileChange)] {
    let later: [Step] = try index.steps(after: position)
    let turns: [Step.ID: [Step]] = Dictionary(grouping: later, by: \.command)
    let lasting: Set<Step.ID> = Set(turns.values.compactMap { $0.count.isMultiple(of: 2) ? nil : $0.last?.id })
    var path: TreePath = path
    return later.reversed().compactMap { step in
      guard
        let change = step.changes.first(where: { $0.after?.path == path })
          ?? step.changes.first(where: { $0.after == nil && $0.before?.path == path })
      else { return nil }
      path = change.before?.path ?? path
      return lasting.contains(step.id) ? (step, change) : nil
    }
  }
}
