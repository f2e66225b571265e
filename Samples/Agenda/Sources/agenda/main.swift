// Gathers the open items of every note with a tag into one new note, and takes them out of their own.
//
// usage: agenda NOTEBOOK TAG
import ScrapNotes

guard CommandLine.arguments.count == 3 else { fatalError("usage: agenda NOTEBOOK TAG") }
let notebook = try Notebook(at: CommandLine.arguments[1])
let sources: [NoteSummary] = try notebook.notes(matching: Query("is:open").and(.tag(CommandLine.arguments[2])))

let step: Step? = try notebook.document.group("Make an agenda") {
  let new = NewNote(title: "Agenda")
  try notebook.perform(new)
  var agenda: Note = try notebook.note(new.id)
  for source in sources {
    var note: Note = try notebook.note(at: source.path)
    let open: [Checklist.Item] = note.checklist.items.filter { !$0.isChecked }
    agenda.checklist.items += open.map { Checklist.Item(title: "\($0.title) (\(note.title))") }
    note.checklist.items.removeAll { !$0.isChecked }
    try notebook.perform(SaveNote(note))
  }
  agenda.isPinned = true
  try notebook.perform(SaveNote(agenda))
}

print("\(step?.name ?? "Nothing") changed \(step?.paths ?? [])")
for item in try notebook.note(named: "Agenda").checklist.items { print("[ ] \(item.title)") }
