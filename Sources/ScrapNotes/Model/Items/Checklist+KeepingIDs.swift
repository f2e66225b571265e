extension Checklist {
  /// This checklist, with the ids that its items had in an earlier reading, so that a list view keeps its rows.
  ///
  /// ```swift
  /// var list = try notebook.note(named: "Packing").checklist
  /// try notebook.perform(RewordItem(list.items[0], in: list.path, to: "passports"))
  /// list = try notebook.note(at: list.path).checklist.keepingIDs(of: list)
  /// ```
  ///
  /// An item keeps its id when it is ticked, moved or reworded, by whichever program, and when its note is renamed.
  /// Ids are not stored in the file, and never decide which line a command changes. No two items share one.
  public func keepingIDs(of earlier: Checklist) -> Checklist {
    var finder = ItemFinder(in: self)
    let places: [Int?] = earlier.items.map { finder.index(of: $0) }
    var pairing = ItemPairing(places: places, laterCount: items.count)
    pairing.guess(from: earlier.items.map(\.title), to: items.map(\.title))
    var kept: [Int: Item.ID] = [:]
    var used: Set<Item.ID> = []
    for case (let item, let place?) in zip(earlier.items, pairing.places) where used.insert(item.id).inserted {
      kept[place] = item.id
    }
    var result: Checklist = self
    result.items = items.enumerated().map { index, item in
      let id: Item.ID = kept[index] ?? (used.insert(item.id).inserted ? item.id : Item.ID())
      return item.with(id: id)
    }
    return result
  }
}
