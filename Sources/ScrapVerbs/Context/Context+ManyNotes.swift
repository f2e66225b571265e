// Commands that go through many notes. One that cannot be read or edited is named, and does not stop the others.
extension Context {
  /// The checklists of notes that a query found.
  func checklists(of notes: [TreePath]) throws -> [Checklist] {
    try notebook.read { files in
      try notes.compactMap { note in
        do { return try Checklist(at: note, in: files) } catch let error as ScrapError where error.mayBeOneNotesFault {
          client.warnOnce(error.description)
          return nil
        }
      }
    }
  }

  /// Performs a command that edits each of some notes by itself. It fails only if it fails for all of them.
  func perform(on notes: [TreePath], _ input: Input, command: ([TreePath]) -> any Command) throws -> ChangeResult {
    do {
      return try perform(command(notes), input)
    } catch let error as ScrapError where error.mayBeOneNotesFault && notes.count > 1 {
      let faults: [TreePath: ScrapError] = try faults(among: notes, command: command)
      guard !faults.isEmpty, faults.count < notes.count else { throw error }
      let result: ChangeResult = try perform(command(notes.filter { faults[$0] == nil }), input)
      for (note, fault) in faults.sorted(by: { $0.key < $1.key }) {
        client.warn("\(note) is left as it was: \(fault)")
      }
      return result
    }
  }

  /// Tries the command on each note alone, and saves nothing.
  private func faults(among notes: [TreePath], command: ([TreePath]) -> any Command) throws -> [TreePath: ScrapError] {
    try notebook.read { files in
      var faults: [TreePath: ScrapError] = [:]
      for note in notes {
        var trial = FileTree(over: files, limits: files.limits)
        do { try command([note]).perform(on: &trial) } catch let error as ScrapError {
          if error.mayBeOneNotesFault { faults[note] = error }
        }
      }
      return faults
    }
  }
}
