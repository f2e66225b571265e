/// An item of a checklist. `--json` prints it as it is, so its keys must stay.
package struct ItemRecord: Codable, Sendable {
  /// The item's place in its note, from 1.
  package let number: Int
  package let id: Checklist.Item.ID
  package let title: String
  package let isChecked: Bool
  package let isCancelled: Bool
  /// How many items it is nested in.
  package let depth: Int
  /// The day, as in "2031-03-09".
  package let due: String?

  static func all(in list: Checklist) -> [ItemRecord] {
    zip(1..., list.items).map {
      ItemRecord(
        number: $0, id: $1.id, title: $1.title, isChecked: $1.isChecked, isCancelled: $1.isCancelled, depth: $1.depth,
        due: $1.dueDay)
    }
  }
}

package struct ItemListResult: VerbResult {
  package let items: [ItemRecord]
}

/// The open items of several notes. If they are in order of date, a note may have several lists.
package struct TodoResult: VerbResult {
  package struct List: Codable, Sendable {
    package let note: NoteRecord
    package var items: [ItemRecord]
  }

  package let lists: [List]

  /// The items that are due on a day or before it, soonest first.
  func due(by lastDay: String) -> TodoResult {
    let due: [(day: String, note: NoteRecord, item: ItemRecord)] = lists.flatMap { list in
      list.items.compactMap { item in item.due.map { ($0, list.note, item) } }
    }
    var runs: [List] = []
    for (_, note, item) in due.filter({ $0.day <= lastDay }).sorted(by: { $0.day < $1.day }) {
      if runs.last?.note.path != note.path { runs.append(List(note: note, items: [])) }
      runs[runs.count - 1].items.append(item)
    }
    return TodoResult(lists: runs)
  }
}
