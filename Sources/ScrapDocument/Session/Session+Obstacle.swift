extension Session {
  /// Naming the step in the way is a courtesy, which may cost a merge for each step that is looked at.
  private static let mostSuspects: Int = 200

  /// The later step that keeps `step` from being taken back, found by going back through the changes to the file.
  func obstacle(_ conflict: Conflict, to step: Step, inverse: [FileEdit]) throws -> Step? {
    if case .removed = conflict.reason, let removal = try index.fate(of: conflict.path, after: step.position).removal {
      return try index.step(removal)
    }
    let reversal: FileEdit? = try inverse.first { edit in
      try edit.before.flatMap { try index.follow($0.path, after: step.position) } == conflict.path
    }
    // Other programs' folders are not recorded, but the files in them are.
    var path: TreePath = try files.walk(conflict.path).first { !$0.entry.isFolder }?.path ?? conflict.path
    var suspects: ArraySlice<Step> = try index.steps(touching: path).drop { $0.position <= step.position }
    let newest: Step? = suspects.last
    for _ in 0..<Self.mostSuspects {
      guard let suspect = suspects.popLast() else { break }
      let edits: [FileEdit] = try edits(of: suspect)
      guard let edit = edits.first(where: { $0.after?.path == path }) ?? edits.first(where: { $0.path == path })
      else { continue }
      if try Self.causes(edit, conflict.reason, reversal: reversal) { return suspect }
      guard edit.isMove, let earlier = edit.before?.path else { continue }
      path = earlier
      suspects = try index.steps(touching: path).drop { $0.position <= step.position }
        .prefix { $0.position < suspect.position }
    }
    return newest
  }

  /// Whether there was no such conflict just before an edit.
  private static func causes(_ edit: FileEdit, _ reason: Conflict.Reason, reversal: FileEdit?) throws -> Bool {
    switch reason {
    case .removed: return true
    case .created: return edit.before == nil || edit.isMove
    case .moved: return edit.isMove
    case .changed:
      guard let before = edit.before, let expected = reversal?.before else { return true }
      return try before.entry.hasSameContent(as: expected.entry)
    case .lines:
      guard let base = try? reversal?.before?.text(), let theirs = try? reversal?.after?.text(),
        let ours = try? edit.before?.text()
      else { return true }
      return TextMerge(base: base, ours: ours, theirs: theirs).isClean
    }
  }
}
