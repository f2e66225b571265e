// Plays a person at the window of a notes app, and another program beside it, and checks what the model shows.
import Foundation
import Observation
import ScrapNotes
import Synchronization

let folder: URL = FileManager.default.temporaryDirectory.appending(path: "notes-app-\(UUID()).scrap")
let model = try await NotesModel(at: folder)
let following: Task<Void, Never> = Task { await model.followChanges() }

await model.addNote(titled: "Trip")
guard let editor = model.editor else { fail("no note is open: \(model.problem ?? "")") }
expect(editor.path, "Trip.md")

@MainActor func type(_ words: String) { editor.didType(editor.text + words, caret: (editor.text + words).utf16.count) }
@MainActor func file() -> URL { folder.appending(path: editor.path.description) }
@MainActor func textOnDisk() throws -> String { try String(contentsOf: file(), encoding: .utf8) }

for words in ["\nhello wor", "ld\n"] {
  type(words)
  try await eventually { editor.isSaved }
  expect(try textOnDisk().hasSuffix(editor.text), true)
}
try await eventually { model.undoTitle == "Undo Edit Trip" }
print("Each pause in typing is saved.")

await model.undo()
try await eventually { editor.text == "# Trip\n" && model.redoTitle == "Redo Edit Trip" }
await model.redo()
try await eventually { editor.text == "# Trip\n\nhello world\n" }
print("One undo takes back the whole run.")

let wasInvalidated = Mutex(false)
withObservationTracking {
  _ = editor.text
} onChange: {
  wasInvalidated.withLock { $0 = true }
}
type("\nbye\n")
try await eventually { editor.isSaved }
expect(wasInvalidated.withLock { $0 }, true)
try textOnDisk().replacing("hello", with: "🙂 hello").write(to: file(), atomically: true, encoding: .utf8)
try "# Ferry\n".write(to: folder.appending(path: "Ferry.md"), atomically: true, encoding: .utf8)
try await eventually { model.notes.map(\.title) == ["Ferry", "Trip"] && editor.text.contains("🙂") }
expect(editor.text, "# Trip\n\n🙂 hello world\n\nbye\n")
expect(editor.caret, editor.text.utf16.count)
print("Another program's edits appear, and the caret keeps its place.")

await model.perform(RenameNote(editor.path, to: "Holiday"))
try await eventually { editor.path == "Holiday.md" }
type("for now\n")
try await eventually { editor.isSaved }
expect(try textOnDisk().hasSuffix("# Holiday\n\n🙂 hello world\n\nbye\nfor now\n"), true)
print("The editor follows its note through a rename.")

await model.perform(AddItems(["call", "call", "call"], to: [editor.path]))
try await eventually { editor.checklist.items.count == 3 }
let rows: [Checklist.Item] = editor.checklist.items
await model.perform(RemoveItems([rows[0]], from: editor.path))
await model.perform(CheckItems([rows[1]], in: editor.path))
await model.perform(RewordItem(rows[2], in: editor.path, to: "write"))
try await eventually { editor.text.hasSuffix("\n\n- [x] call\n- [ ] write\n") }
expect(editor.checklist.items.map(\.title), ["call", "write"])
expect(Set(editor.checklist.items.map(\.id)).isSubset(of: rows.map(\.id)), true)
print("Held rows find their own lines, and keep their ids.")

following.cancel()
await following.value
expect(model.problem ?? editor.problem, nil)
try FileManager.default.removeItem(at: folder)
