import Observation
import ScrapNotes

/// What the window of a notes app shows. Views read the properties and call the methods, and none of that blocks.
@MainActor @Observable
final class NotesModel {
  private(set) var notes: [NoteSummary] = []
  private(set) var editor: EditorModel?
  /// The titles for the Edit menu, or `nil` where the item is disabled.
  private(set) var undoTitle: String?
  private(set) var redoTitle: String?
  /// What went wrong last, for an alert.
  var problem: String?

  private let document: Document

  init(at url: URL) async throws {
    document = try await Task.detached {
      var options = Document.Options()
      options.followsChanges = true
      return try Notebook(at: url, options: options).document
    }.value
  }

  /// Keeps the model up to date until the task is cancelled. A view runs this in `.task`.
  func followChanges() async {
    await reportingProblems {
      let changes: AsyncThrowingStream<Document.Change, any Error> = try await document.async { $0.changes }
      try await reload()
      for try await _ in changes { await reportingProblems(reload) }
    }
  }

  func open(_ path: TreePath) async {
    await reportingProblems {
      let next = try await EditorModel(opening: path, in: document)
      try await editor?.save()
      editor = next
    }
  }

  func addNote(titled title: String) async {
    await reportingProblems {
      await open(try await document.async { try Notebook($0).run(NewNote(title: title)).output })
    }
  }

  func perform(_ command: some Command & Sendable) async { await change { try $0.perform(command) } }

  func undo() async { await change { try $0.document.undo() } }

  func redo() async { await change { try $0.document.redo() } }

  /// Saves what was typed first, so that the steps are in the order in which the person made them.
  private func change(_ body: @escaping @Sendable (Notebook) throws -> Void) async {
    await reportingProblems {
      if editor?.isGone == false { try await editor?.save() }
      try await document.async { try body(Notebook($0)) }
      try await reload()
    }
  }

  private func reload() async throws {
    notes = try await document.async { try Notebook($0).notes() }
    undoTitle = try await document.async { try $0.undoName }.map { "Undo \($0)" }
    redoTitle = try await document.async { try $0.redoName }.map { "Redo \($0)" }
    try await editor?.refresh()
  }

  private func reportingProblems(_ work: @MainActor () async throws -> Void) async {
    do {
      try await work()
    } catch is CancellationError {
      return
    } catch {
      problem = "\(error)"
    }
  }
}
