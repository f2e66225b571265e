/// What an imported note has that the document's own version of it lacks.
struct Shortfall {
  let tags: [String]
  /// All else, as a report words it.
  private var others: [String] = []

  /// `texts` are a bookmark's titles and descriptions.
  init(of existing: NoteText, against imported: ImportedNote, texts: Set<String>) {
    let note = Note(existing, modified: .distantPast)
    let draft: NoteDraft = imported.draft
    var present: Set<String> = Set(note.tags.map(Folding.key))
    tags = draft.tags.compactMap(Tag.name(from:)).filter { present.insert(Folding.key($0)).inserted }
    let states: [(String, Bool, Bool)] = [
      ("pinned", draft.isPinned, note.isPinned), ("archived", draft.isArchived, note.isArchived),
    ]
    for (name, wanted, actual) in states where wanted != actual && (wanted || imported.tellsStates) {
      others.append("the state \"\(wanted ? "" : "not ")\(name)\"")
    }
    for flag in Set(draft.flags).sorted() where existing.text(for: flag) != "true" {
      others.append("the state \"\(flag)\"")
    }
    for (key, value) in draft.extra where existing.text(for: key) ?? "" != value {
      others.append("the \(key) \(Self.quoted(value))")
    }
    if let url = draft.url, Bookmark.key(for: url) != Bookmark.key(for: note.url ?? "") {
      others.append("the url \(Self.quoted(url))")
    }
    guard !texts.isEmpty else { return }
    // Going by words, neither escapes nor markup make a text seem new.
    let words: Set<Substring> = Self.words(in: note.title + " " + note.body)
    others += texts.sorted().filter { !Self.words(in: $0).isSubset(of: words) }.map { "the text \(Self.quoted($0))" }
  }

  /// What to report, with or without the tags.
  func parts(withTags: Bool) -> [String] { (withTags ? tags.map { "the tag \(Self.quoted($0))" } : []) + others }

  private static func words(in text: String) -> Set<Substring> { Set(text.split { !$0.isLetter && !$0.isNumber }) }

  private static func quoted(_ text: String) -> String {
    let line: String = text.singleSpaced
    return "\"\(line.prefix(60))\(line.count > 60 ? "…" : "")\""
  }
}
