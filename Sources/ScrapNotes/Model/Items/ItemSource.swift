import Synchronization

/// The list that some items were read from, and where commands have since put them. The items of one reading share it.
///
/// The text cannot show which of several equal lines was removed, but the command that removed it knows. A record is a
/// fact about a text, and so stays true if that command is undone or never saved.
final class ItemSource: Sendable {
  /// A text, and the index in it of each item that was read.
  private struct Record {
    let text: NoteText
    let tasks: [Outline.Task]
    let places: [Int?]

    var lines: [ItemLine] { text.itemLines(of: tasks) }
  }

  /// Enough for a few undos. After more, items are found by comparing the lists.
  private static let mostRecords: Int = 8

  let text: NoteText
  let tasks: [Outline.Task]
  private let records: Mutex<[Record]> = Mutex([])

  init(_ text: NoteText, tasks: [Outline.Task]) {
    self.text = text
    self.tasks = tasks
  }

  /// For each item that was read, its index in a later list, or `nil` if it is gone or cannot be told from another.
  func places(in later: ItemSource) -> [Int?] {
    let original = Record(text: text, tasks: tasks, places: Array(tasks.indices))
    let known: [Record] = [original] + records.withLock { $0 }
    if let same = known.last(where: { $0.tasks.count == later.tasks.count && $0.text.body == later.text.body }) {
      return same.places
    }
    let lines: [ItemLine] = later.text.itemLines(of: later.tasks)
    let latest: Record = known.last ?? original
    let moves: [Int?] = ItemPairing(from: latest.lines, to: lines).places
    var places: [Int?] = latest.places.map { $0.flatMap { moves[$0] } }
    // A title that only one line has, then and now, needs no record, and the last one may have been undone.
    let taken = Set(places.compactMap(\.self))
    let now: [ArraySlice<UInt8>: [Int]] = Dictionary(grouping: lines.indices) { lines[$0].title }
    for (title, group) in Dictionary(grouping: tasks.indices, by: { text.bytes[text.titleRange(of: tasks[$0])] }) {
      guard group.count == 1, let found = now[title], found.count == 1, !taken.contains(found[0]) else { continue }
      if places[group[0]] == nil { places[group[0]] = found[0] }
    }
    return places
  }

  /// Remembers where an edit has left the items that were read.
  func record(_ places: [Int?], in text: NoteText, tasks: [Outline.Task]) {
    records.withLock { $0 = $0.suffix(Self.mostRecords - 1) + [Record(text: text, tasks: tasks, places: places)] }
  }
}
