@testable import ScrapDocument

// What people do to one copy.
extension CopiesModel {
  func act(on number: Int) throws {
    let machine = machines[number]
    let notes = try machine.texts.keys.filter { !$0.name.contains("conflict") }.sorted()
    let note = notes.isEmpty ? "A.md" : random.pick(notes)
    let action = notes.isEmpty ? 0 : random.below(100)
    switch action {
    case 0..<18:
      try command("adds to \(note)", on: number) { try machine.write(adding(to: note, on: number), to: note) }
    case 18..<25:
      try command("removes from \(note)", on: number) { try machine.write(removing(from: note, on: number), to: note) }
    case 25..<28:
      try command("creates", on: number) { try machine.write(ledger.write() + "\n", to: freeName(on: number)) }
    case 28..<32: try command("renames \(note)", on: number) { try machine.move(note, to: freeName(on: number)) }
    case 32..<34: try command("deletes \(note)", on: number) { try machine.delete(note) }
    case 34..<42:
      try byHand("adds to \(note)", on: number) { try machine.editByHand(adding(to: note, on: number), at: note) }
    case 42..<50: try changeByHand(note, on: number)
    case 50..<60: try goBack(on: number)
    case 60..<63:
      tool.note("\(number) trims")
      let dropped = try machine.document.trim(keeping: random.below(3))
      // It keeps what the remaining steps need, but cannot know of those that other machines are making.
      if number < syncedCount { discard(dropped, on: number) }
    case 63..<65: try forget(note, on: number)
    case 65..<68:
      tool.note("\(number) loses its cache")
      try machine.loseCache()
      hasLostCache[number] = true
    case 68..<70:
      tool.note("\(number) moves its document")
      try machine.moveDocument(to: ledger.newName())
    case 70..<72: try checkStates(on: number)
    case 72..<86 where syncedCount > 0: try resolve(on: number)
    default: try merge((number + 1 + random.below(2)) % 3, into: number)
    }
  }

  private func changeByHand(_ note: TreePath, on number: Int) throws {
    let machine = machines[number]
    // Nothing can tell that a line was removed from a copy in which nobody ever saw it.
    try machine.document.refresh()
    switch random.below(8) {
    case 0..<4:
      try byHand("removes from \(note)", on: number) {
        try machine.editByHand(removing(from: note, on: number), at: note)
      }
    case 4:
      try byHand("creates", on: number) { try machine.editByHand(ledger.write() + "\n", at: freeName(on: number)) }
    case 5: try byHand("deletes \(note)", on: number) { try machine.put(nil, at: note) }
    default:
      try byHand("renames \(note)", on: number) {
        let name = try freeName(on: number)
        handRenamed.insert(name)
        try machine.editByHand(machine.texts[note] ?? "", at: name)
        try machine.put(nil, at: note)
      }
    }
  }

  private func goBack(on number: Int) throws {
    let document = try machines[number].document
    let history = try document.history()
    let steps = history.steps.filter { !history.isMerged($0) }
    guard !steps.isEmpty else { return }
    let chosen = random.pick(steps)
    let before = try machines[number].texts
    defer { excuseRemovalsInConflictCopies(goneFrom: before, on: number) }
    do {
      switch random.below(10) {
      case 0..<5:
        let turn = history.nextUndo.flatMap { next in history.steps.first { $0.id == next.command } }
        guard let turn,
          !turn.merged.isEmpty || turn.changes.contains(where: { !$0.joins.isEmpty }) || turn.name.hasPrefix("Merge")
            || turn.name.hasPrefix("Resolve")
        else {
          return try command("undoes", on: number) { try document.undo().first }
        }
        // That sets lines aside, and removes them only if no other copy is left to bring them again.
        tool.note("\(number) undoes a merge")
        try document.undo()
        let after = Set(Ledger.lines(in: try machines[number].texts))
        let others = try machines.indices.filter { $0 != number && max($0, number) >= syncedCount }
          .flatMap { Ledger.lines(in: try machines[$0].texts) }
        ledger.release(Set(Ledger.lines(in: before)).subtracting(after).subtracting(syncedCount == 0 ? others : []))
        ledger.excuse(after.symmetricDifference(Ledger.lines(in: before)))
        ledger.excuse(ledger.doubled(in: try machines[number].texts).subtracting(ledger.doubled(in: before)))
      case 5, 6: try command("redoes", on: number) { try document.redo().first }
      case 7, 8: try command("reverts \(chosen.label)", on: number) { try document.revert(chosen.id) }
      default: try command("restores \(chosen.label)", on: number) { try document.restore(.step(chosen.id)) }
      }
      // What comes back here may also be on its way, under a name that this machine has yet to see.
      if number < syncedCount, !tool.isIdle {
        let after = try machines[number].texts
        ledger.excuse(Set(Ledger.lines(in: after)).subtracting(Ledger.lines(in: before)))
        // And another machine may be resolving a conflict copy that goes here.
        ledger.excuse(Ledger.lines(in: before.filter { $0.key.name.contains("conflict") && after[$0.key] == nil }))
      }
    } catch let error as ScrapError where [.conflict, .notFound, .nothingToUndo].contains(error.code) {
      if number >= syncedCount, "\(error)".contains("arrived"), !hasForgotten[number] {
        try fail("\(error)", on: number)
      }
    }
  }

  /// Whoever takes a conflict copy away also takes away what was removed only there.
  private func excuseRemovalsInConflictCopies(goneFrom before: Texts, on number: Int) {
    guard let after = try? machines[number].texts else { return }
    for (copy, text) in before where after[copy] == nil {
      guard let note = ConflictCopy.original(of: copy) else { continue }
      ledger.excuse(ledger.revived(in: after.filter { $0.key == note }).subtracting(Ledger.lines(in: [copy: text])))
    }
  }

  private func forget(_ note: TreePath, on number: Int) throws {
    if random.below(2) == 0 { try command("deletes \(note)", on: number) { try machines[number].delete(note) } }
    tool.note("\(number) forgets \(note)")
    discard(try machines[number].document.forget([note]), on: number)
    hasForgotten[number] = true
  }

  /// Half of the commands follow a look at every file, and only those are held to a whole state.
  private func command(_ what: String, on number: Int, _ body: () throws -> Step?) throws {
    tool.note("\(number) \(what)")
    let hasLooked = random.below(2) == 0
    if hasLooked {
      try machines[number].document.refresh()
      hasUnseenEdit[number] = false
      hasLostCache[number] = false
    }
    let before = try machines[number].texts
    let step = try body()
    let after = try machines[number].texts
    ledger.act(from: before, to: after)
    if let step, hasLooked { states[number].append((step, after)) }
  }

  private func byHand(_ what: String, on number: Int, _ body: () throws -> Void) throws {
    tool.note("\(number) by hand \(what)")
    hasUnseenEdit[number] = true
    let before = try machines[number].texts
    try body()
    ledger.act(from: before, to: try machines[number].texts)
  }

  private func adding(to note: TreePath, on number: Int) throws -> String {
    var lines = Ledger.lines(in: [note: try machines[number].texts[note] ?? ""])
    lines.insert(ledger.write(), at: random.below(lines.count + 1))
    return lines.map { $0 + "\n" }.joined()
  }

  private func removing(from note: TreePath, on number: Int) throws -> String {
    var lines = Ledger.lines(in: [note: try machines[number].texts[note] ?? ""])
    if !lines.isEmpty { lines.remove(at: random.below(lines.count)) }
    return lines.map { $0 + "\n" }.joined()
  }

  /// A name that no file here has: often one that another has had, or has in another copy.
  private func freeName(on number: Int) throws -> TreePath {
    let name: TreePath = random.pick(["A.md", "B.md", "C.md", "Sub/D.md"])
    return try machines[number].texts[name] == nil ? name : "\(ledger.newName()).md"
  }
}
