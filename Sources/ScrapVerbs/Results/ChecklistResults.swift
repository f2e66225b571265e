/// An item of a checklist. `--json` prints it as it is, so its keys must stay.
package struct ItemRecord: Codable, Sendable {
  /// The item's place in its note, from 1.
  package let number: Int
  package let id: Checklist.Item.ID
  package let title: String
  package let isChecked: Bool

  static func all(in list: Checklist) -> [ItemRecord] {
    zip(1..., list.items).map { ItemRecord(number: $0, id: $1.id, title: $1.title, isChecked: $1.isChecked) }
  }
}

package struct ItemListResult: VerbResult {
  package let items: [ItemRecord]
}

/// The open items of several notes.
package struct TodoResult: VerbResult {
  package struct List: Codable, Sendable {
    package let note: NoteRecord
    package let items: [ItemRecord]
  }

  package let lists: [List]
}
