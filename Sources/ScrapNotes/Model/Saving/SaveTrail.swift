import Synchronization

/// Lets a value that is saved, changed and saved again write only what is new the second time.
///
/// Copies of a value share one line of changes, and each knows how far along it is. A copy that is changed behind the
/// end of the line starts a line of its own, so two copies of one reading are still merged as independent edits.
struct SaveTrail: Sendable {
  private struct Save {
    var changeCount: Int
    /// The note's text before and after, which show later whether the save took effect.
    let before: Bytes
    let after: Bytes
    /// What the save started from, and what it wrote.
    let from: SavedParts
    let to: SavedParts
  }

  private struct State {
    var changeCount: Int = 0
    var firstSaved: Int = .max
    var last: Save?
    /// Whether the line starts from a saved value that is no longer known.
    var isStale: Bool = false
  }

  private final class Line: Sendable {
    let state: Mutex<State>

    init(_ state: State) { self.state = Mutex(state) }
  }

  private var line: Line = Line(State())
  private var changeCount: Int = 0

  /// Notes that the value has been changed.
  mutating func advance() {
    let fork: State? = line.state.withLock { state in
      guard state.changeCount != changeCount else {
        state.changeCount += 1
        return nil
      }
      var fork: State = state
      fork.changeCount = changeCount + 1
      if let last = state.last, last.changeCount > changeCount {
        fork.isStale = state.isStale || state.firstSaved <= changeCount
        fork.firstSaved = .max
        fork.last = nil
      }
      return fork
    }
    if let fork { line = Line(fork) }
    changeCount += 1
  }

  /// What the value held when it was last saved, or `nil` if no save of it has reached the note.
  ///
  /// A command may be previewed, run again or undone, so the text must show whether the last save is in it.
  func savedParts(in current: NoteText) throws -> SavedParts? {
    let state: State = line.state.withLock { $0 }
    let conflict = ScrapError.changedSinceRead("text", of: current.path)
    guard !state.isStale else { throw conflict }
    guard let last = state.last else { return nil }
    guard last.changeCount <= changeCount else {
      guard changeCount == 0 else { throw conflict }
      return nil
    }
    func holds(changeFrom old: Bytes, to new: Bytes) -> Bool {
      let merge = TextMerge(base: old, ours: current.bytes, theirs: new)
      return merge.isClean && merge.text(.ours) == current.bytes
    }
    if current.bytes == last.after { return last.to }
    if current.bytes == last.before { return last.from }
    if holds(changeFrom: last.before, to: last.after) { return last.to }
    guard holds(changeFrom: last.after, to: last.before) else { throw conflict }
    return last.from
  }

  /// Remembers a save of the value as it is now.
  func recordSave(from: SavedParts, to: SavedParts, before: NoteText, after: NoteText) {
    line.state.withLock { state in
      guard changeCount > 0, state.last?.changeCount ?? 0 <= changeCount else { return }
      // A save that wrote nothing new is no evidence of anything, and the one before it still is.
      if before.bytes == after.bytes, state.last?.changeCount == changeCount { return }
      state.firstSaved = min(state.firstSaved, changeCount)
      state.last = Save(changeCount: changeCount, before: before.bytes, after: after.bytes, from: from, to: to)
    }
  }
}
