// A kind of document that has nothing to do with notes. Run it in an empty folder.
import ScrapDocument

func show(_ deck: Document, _ label: String) throws {
  print("\(label):", try deck.cards().map { "\($0.front) (\($0.streak))" }.joined(separator: ", "))
}

do {
  let deck = try Document(at: "Spanish.scrap", type: "com.example.flashcards")
  let observation: Document.Observation = try deck.observe { print("step \($0.label), \($0.kind): \($0.name)") }
  let cat = Card(id: 1, front: "gato", back: "cat")
  try deck.group("Add animals") {
    try deck.perform(AddCard(card: cat))
    try deck.perform(AddCard(card: Card(id: 2, front: "perro", back: "dog")))
  }
  try deck.perform(Review(card: cat, wasKnown: true))

  // Another program corrects the card that was just reviewed.
  try deck.refresh()
  var files = try FileTree(contentsOf: "Spanish.scrap")
  try files.encode(Card(id: cat.id, front: "el gato", back: "cat", streak: 1), to: cat.path)
  try files.save()
  try deck.refresh()
  observation.cancel()
  try show(deck, "folder")
}

// History travels inside the archive, and undo there keeps the correction.
try Document.pack(at: "Spanish.scrap", to: "Spanish.zip")
let sent = try Document(at: "Spanish.zip")
print("next undo:", try sent.undoName ?? "none")
try sent.undo()
try show(sent, "archive, undone")

// The folder is another copy by now, and takes that undo in by a merge.
let reopened = try Document(at: "Spanish.scrap")
try reopened.merge(sent)
try show(reopened, "folder, merged")
try reopened.undo()
try show(reopened, "folder, undone")
