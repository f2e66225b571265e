import Observation
import ScrapNotes

/// One open note: its text, which is saved after each pause in typing, and its checklist.
@MainActor @Observable
final class EditorModel {
  private static let pause: Duration = .milliseconds(100)

  private(set) var text: String
  /// In UTF-16 code units, as a text view counts.
  private(set) var caret: Int = 0
  private(set) var path: TreePath
  private(set) var checklist: Checklist
  private(set) var isSaved: Bool = true
  /// Whether the note has been deleted. The text stays, and an undo brings the note back.
  private(set) var isGone: Bool = false
  /// Why the last autosave failed.
  private(set) var problem: String?

  private let document: Document
  private let draft: Notebook.Draft
  /// Saves with one key are undone as one, until another command comes between them.
  private let typingKey: String = "typing \(UUID())"
  @ObservationIgnored private var autosave: Task<Void, Never>?

  init(opening path: TreePath, in document: Document) async throws {
    let draft: Notebook.Draft = try await document.async { try Notebook($0).draft(of: path) }
    self.document = document
    self.draft = draft
    self.path = path
    text = draft.text
    checklist = try await document.async { try Notebook($0).note(at: path).checklist }
  }

  /// The text view calls this after each keystroke.
  func didType(_ newText: String, caret newCaret: Int) {
    text = newText
    caret = newCaret
    draft.text = newText
    isSaved = false
    autosave?.cancel()
    autosave = Task {
      do {
        try await Task.sleep(for: Self.pause)
        try await save()
      } catch is CancellationError {
        return
      } catch {
        problem = "\(error)"
      }
    }
  }

  func save() async throws {
    guard draft.hasUnsavedChanges else { return }
    _ = try await document.async { [draft, typingKey] _ in try draft.save(coalescing: typingKey) }
    problem = nil
    catchUp()
  }

  /// Shows what an undo, a command or another program has done to the note.
  func refresh() async throws {
    do {
      let fresh: Checklist = try await document.async { [draft] document in
        try draft.refresh()
        return try Notebook(document).note(at: draft.path).checklist
      }
      checklist = fresh.keepingIDs(of: checklist)
      isGone = false
      catchUp()
    } catch let error as ScrapError where error.code == .notFound {
      isGone = true
    }
  }

  /// A text view would hand each splice to its text storage, which keeps its selection and scroll position.
  private func catchUp() {
    for splice in draft.catchUp() {
      if let range = splice.range(in: text) { text.replaceSubrange(range, with: splice.replacement) }
      caret = splice.offset(after: caret)
    }
    path = draft.path
    isSaved = !draft.hasUnsavedChanges
  }
}
