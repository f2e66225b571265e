/// The footnotes of one note, numbered in the order in which the text refers to them.
struct FootnoteList {
  private let definitions: [(label: String, events: NoteBody.Events)]
  private let indices: [String: Int]
  private var numbers: [String: Int] = [:]
  /// What each number stands for, from 1 on.
  private(set) var entries: [NoteBody.Events] = []

  init(_ definitions: [(label: String, events: NoteBody.Events)]) {
    self.definitions = definitions
    indices = Dictionary(definitions.enumerated().map { ($1.label, $0) }) { first, _ in first }
  }

  /// The number for a label, or `nil` if nothing defines it.
  mutating func refer(to label: String) -> Int? {
    if let number = numbers[label] { return number }
    guard let index = indices[label] else { return nil }
    numbers[label] = add(definitions[index].events)
    return entries.count
  }

  /// Returns the number of a footnote that has no label.
  mutating func add(_ events: NoteBody.Events) -> Int {
    entries.append(events)
    return entries.count
  }

  /// Adds the footnotes that nothing refers to, and those whose label is taken, so that no text is lost.
  mutating func addUnused() {
    for (index, definition) in definitions.enumerated() {
      if indices[definition.label] == index { _ = refer(to: definition.label) } else { _ = add(definition.events) }
    }
  }
}
