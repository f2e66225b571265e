/// Finds held items among those of a checklist.
struct ItemFinder {
  private let checklist: Checklist
  private let indicesByKey: [Checklist.Item.ID: Int]
  /// Where each item of the checklist's own source stands, which differs once the value has been rearranged.
  private var indicesByOrigin: [Int: Int] = [:]
  /// Each source is compared with the list once, however many items it has.
  private var compared: [ObjectIdentifier: (source: ItemSource, places: [Int?])] = [:]

  init(in checklist: Checklist) {
    self.checklist = checklist
    indicesByKey = Dictionary(zip(checklist.items.map(\.key), 0...)) { first, _ in first }
    let source: ItemSource? = checklist.source
    for (index, item) in checklist.items.enumerated() {
      if let origin = item.origin, origin.source === source { indicesByOrigin[origin.index] = index }
    }
  }

  /// The index of an item's own line, if that is certain. An item that was decoded has only its id to go by.
  mutating func index(of item: Checklist.Item) -> Int? {
    guard let origin = item.origin, let present = checklist.source else { return indicesByKey[item.key] }
    guard origin.note == checklist.id else { return nil }
    let identity = ObjectIdentifier(origin.source)
    let places: [Int?] = compared[identity]?.places ?? origin.source.places(in: present)
    compared[identity] = (origin.source, places)
    return places[origin.index].flatMap { indicesByOrigin[$0] }
  }

  /// Where items stand, each place once and in order.
  mutating func indices(of items: [Checklist.Item]) throws -> [Int] {
    var found: Set<Int> = []
    for item in items {
      guard let index = index(of: item) else { throw error(forLost: item) }
      found.insert(index)
    }
    return found.sorted()
  }

  /// Tells the sources of the items that were looked for where an edit of the list has put them.
  func record(_ editor: ChecklistEditor) {
    var moves: [Int: Int] = [:]
    for case (let index, let origin?) in editor.origins.enumerated() { moves[origin] = index }
    for (source, places) in compared.values {
      source.record(places.map { $0.flatMap { moves[$0] } }, in: editor.note, tasks: editor.tasks)
    }
  }

  private func error(forLost item: Checklist.Item) -> ScrapError {
    let hasNamesake: Bool = checklist.items.contains { $0.title.isIdentical(to: item.title) }
    return hasNamesake && item.origin?.note == checklist.id
      ? .changedSinceRead("item \(Wording.quoted(item.title))", of: checklist.path)
      : .noSuchItem(item.title, in: checklist.path, count: checklist.items.count)
  }
}
