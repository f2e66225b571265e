import Synchronization

extension Notebook {
  /// The text of a note while an editor has it open.
  ///
  /// ```swift
  /// let draft = try notebook.draft(of: "Packing.md")
  /// draft.text += "Leave on Friday.\n"
  /// try draft.save(coalescing: "typing")
  /// for splice in draft.catchUp() { print(splice.range, splice.replacement) }
  /// ```
  ///
  /// A draft can be saved again and again, and follows its note through renames and moves. It holds no lock between
  /// calls. Set ``text`` and call ``catchUp()`` on the editor's thread; neither waits for the disk. Saving and
  /// ``refresh()`` may run on any thread, also while typing goes on, and never change ``text``.
  public final class Draft: Sendable {
    /// What came of a save.
    public struct Saved: Sendable {
      /// The step, or `nil` if the note was not changed or a group is open.
      public let step: Step?
      /// Whether another writer had changed the same words, so that the note now holds both versions of those lines.
      public let keptBoth: Bool
    }

    /// How the names of the steps start that save an editor's own undo.
    static let undoPrefix: String = "Undo an edit of "

    private let notebook: Notebook
    private let state: Mutex<DraftState>

    fileprivate init(of note: TrackedNote, in notebook: Notebook) {
      self.notebook = notebook
      state = Mutex(DraftState(note))
    }

    /// All the text below the front matter, as the editor shows it.
    ///
    /// Lines end in a line feed, and are saved with the note's own line ends. Where it mixes them, each line keeps its own.
    public var text: String {
      get { state.withLock(\.text) }
      set { state.withLock { $0.text = newValue } }
    }

    /// Where the note was when the draft was last saved or refreshed.
    public var path: TreePath { state.withLock(\.synced.note.path) }

    package var place: Place {
      let note: TrackedNote = state.withLock(\.synced.note)
      return Place(path: note.path, number: note.position.number, step: note.position.id.description)
    }

    /// The front matter with its dashes.
    package var head: String { state.withLock(\.synced.note.head) }

    /// Goes on from what an editor elsewhere knows: its text, and the note's text that it began from.
    package func resume(from base: String, typed: String) { state.withLock { $0.resume(from: base, typed: typed) } }

    /// Whether ``text`` has changes that have not been saved.
    public var hasUnsavedChanges: Bool { state.withLock { !$0.text.isIdentical(to: $0.synced.base) } }

    /// Saves what was typed since the last save as one step, merged with what others have changed.
    ///
    /// Where both changed the same words, both versions of the lines stay. The file keeps its name even if its heading
    /// changes. Call ``catchUp()`` afterwards.
    ///
    /// - Parameter key: Consecutive steps with one key are undone as one.
    /// - Returns: The step, and whether there was a clash.
    /// - Throws: `ScrapError` with the code `notFound` if the note has been deleted, `invalid` if its encoding is
    ///   damaged or cannot hold the text, or `limitExceeded` if it grows too large. The draft keeps its text.
    @discardableResult
    public func save(coalescing key: String? = nil) throws -> Saved { try save(coalescing: key, isUndo: false) }

    package func save(coalescing key: String?, isUndo: Bool) throws -> Saved {
      try sync { synced, typed in
        let merge = DraftMerge(base: synced.base, stored: synced.note.editorText, typed: typed)
        let path: TreePath = synced.note.path
        var step: Step?
        if !merge.text.isIdentical(to: synced.note.editorText) {
          let name: String = (isUndo ? Self.undoPrefix : "Edit ") + path.stem
          step = try notebook.document.perform(name, coalescing: key) { files in
            try files.editNote(path) { $0.setEditorText(merge.text) }
          }
          synced.note = try TrackedNote(at: path, in: notebook)
        }
        synced.base = typed
        return Saved(step: step, keptBoth: merge.keptBoth)
      }
    }

    /// Reads what an undo, a command or another program has done to the note, and saves nothing.
    ///
    /// Call ``catchUp()`` afterwards.
    ///
    /// - Throws: `ScrapError` with the code `notFound` if the note has been deleted, or `limitExceeded` if it has
    ///   grown too large. The draft keeps its text.
    public func refresh() throws { try sync { _, _ in } }

    /// Merges into ``text`` the changes of others that the last save or refresh found, and returns them for the editor.
    ///
    /// The splices run from the end of the text to its start, so each range is valid when its turn comes. Unsaved
    /// typing stays; where it clashes, both versions of the lines do. While another thread is saving, this does nothing.
    @discardableResult
    public func catchUp() -> [Splice] { state.withLock { $0.catchUp() } }

    /// Finds the note as it is now, and lets `work` save to it. The draft moves on only once that is on disk.
    private func sync<Value>(_ work: (inout DraftState.Synced, _ typed: String) throws -> Value) throws -> Value {
      let ticket = UUID()
      defer { state.withLock { $0.abandon(ticket) } }
      let value: Value = try notebook.document.batch {
        if let other = state.withLock({ $0.pending(otherThan: ticket) }) { try finish(other) }
        let start: DraftState = state.withLock { $0.begin(ticket) }
        var synced: DraftState.Synced = start.synced
        synced.note = try synced.note.current(in: notebook)
        let value: Value = try work(&synced, start.text)
        state.withLock { $0.propose(synced, for: ticket) }
        return value
      }
      state.withLock { $0.commit(ticket) }
      return value
    }

    /// Commits a save that has left the document's lock but not returned yet, as when an observer refreshes the draft.
    private func finish(_ other: DraftState.Pending) throws {
      let note: TrackedNote = other.synced.note
      guard try note.isUnchanged(in: notebook) else { throw ScrapError.draftIsBusy(note.path) }
      state.withLock { $0.commit(other.ticket) }
    }
  }

  /// Opens a note for an editor. A draft is always of the present, whichever moment the notebook reads at.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if no file is at the path, `invalid` if it is not a note, or
  ///   `limitExceeded` if it is too large to read.
  public func draft(of note: TreePath) throws -> Draft {
    let present = Notebook(document)
    return try document.batch {
      // Another program's rename can be followed only among files that have been seen.
      try document.refresh()
      return Draft(of: try TrackedNote(at: note, in: present), in: present)
    }
  }
}
