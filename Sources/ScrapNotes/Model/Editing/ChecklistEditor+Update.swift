extension NoteText {
  mutating func setItems(_ items: [Checklist.Item]) throws {
    var editor = try ChecklistEditor(self)
    try editor.update(to: items)
    self = editor.note
  }
}

extension ChecklistEditor {
  /// Makes the note's items those of a changed ``Checklist``, with the fewest moves.
  ///
  /// A flat list cannot say that an item changes its level, so each is ordered among its siblings only.
  mutating func update(to wanted: [Checklist.Item]) throws {
    let old: [Checklist.Item] = checklist.items
    let places: [Checklist.Item.ID: Int] = Dictionary(zip(wanted.map(\.key), 0...)) { first, _ in first }
    // For each task, where it stands among the wanted items, or `nil` if it is to go.
    var ranks: [Int?] = old.map { places[$0.key] }
    var ticks: [Int] = []
    var titles: [Int: String] = [:]
    for (index, item) in old.enumerated() {
      guard let new = ranks[index].map({ wanted[$0] }) else { continue }
      if new.isChecked != item.isChecked { ticks.append(index) }
      if !new.title.isIdentical(to: item.title) { titles[index] = new.title }
    }
    setChecked(ticks.filter { !old[$0].isChecked }) { _ in true }
    setChecked(ticks.filter { old[$0].isChecked }) { _ in false }
    try reword(titles)

    while case let orphans = outermostOrphans(ranks), !orphans.isEmpty {
      try rearrange(&ranks, moving: orphans.map { ($0, tasks[$0].parent ?? $0, true) })
    }
    for level in 0... {
      let groups: [[Int]] = siblings(atLevel: level).map { $0.filter { ranks[$0] != nil } }
      if groups.isEmpty { break }
      let moves: [Move] = groups.flatMap { Self.moves(sorting: $0) { ranks[$0] ?? 0 } }
      if !moves.isEmpty { try rearrange(&ranks, moving: moves) }
    }
    try replaceItems(ranks: ranks, wanted: wanted)
  }

  private typealias Move = (task: Int, anchor: Int, isBefore: Bool)

  private mutating func rearrange(_ ranks: inout [Int?], moving moves: [Move]) throws {
    let old: [Int?] = ranks
    let origins: [Int?] = try rearrange { edit in
      for move in moves { edit.insert(.task(move.task), at: move.anchor, isBefore: move.isBefore) }
    }
    ranks = origins.map { $0.flatMap { old[$0] } }
  }

  /// Inserts each new item before the kept one that follows it, or else at the end, and removes the unwanted ones.
  private mutating func replaceItems(ranks: [Int?], wanted: [Checklist.Item]) throws {
    let kept: [Int: Int] = Dictionary(
      uniqueKeysWithValues: zip(ranks, 0...).compactMap { rank, index in rank.map { ($0, index) } })
    var waiting: [Checklist.Item] = []
    var inserted: [(item: Checklist.Item, anchor: Int)] = []
    for (rank, item) in wanted.enumerated() {
      guard let anchor = kept[rank] else {
        waiting.append(item)
        continue
      }
      inserted += waiting.map { ($0, anchor) }
      waiting = []
    }
    // Adding first puts the last items where the list is, even if all that it had are removed.
    try add(waiting)
    let unwanted: [Int] = ranks.indices.filter { ranks[$0] == nil }
    guard !inserted.isEmpty || !unwanted.isEmpty else { return }
    try rearrange { edit in
      for (item, anchor) in inserted { edit.insert(try Self.content(for: item), at: anchor, isBefore: true) }
      for index in unwanted { edit.remove(index) }
    }
  }

  /// The tasks that are to stay though their parent is not.
  private func outermostOrphans(_ ranks: [Int?]) -> [Int] {
    var orphans: [Int] = []
    var index: Int = 0
    while index < tasks.count {
      let isOrphan: Bool = ranks[index] != nil && tasks[index].parent.map { ranks[$0] == nil } == true
      if isOrphan { orphans.append(index) }
      index = isOrphan ? tasks[index].nestedEnd : index + 1
    }
    return orphans
  }

  private func siblings(atLevel level: Int) -> [[Int]] {
    Array(Dictionary(grouping: tasks.indices.filter { tasks[$0].depth == level }) { tasks[$0].parent }.values)
  }

  /// Leaves a longest run that is already in order, and moves each other task next to one of that run.
  private static func moves(sorting group: [Int], by rank: (Int) -> Int) -> [Move] {
    var ends: [Int] = []
    var previous: [Int: Int] = [:]
    for task in group {
      var low: Int = 0
      var high: Int = ends.count
      while case let middle = (low + high) / 2, low < high {
        if rank(ends[middle]) < rank(task) { low = middle + 1 } else { high = middle }
      }
      if low > 0 { previous[task] = ends[low - 1] }
      if low == ends.count { ends.append(task) } else { ends[low] = task }
    }
    guard let last = ends.last else { return [] }
    var staying: ArraySlice<Int> = ArraySlice(sequence(first: last) { previous[$0] }.reversed())
    return group.sorted { rank($0) < rank($1) }.compactMap { task in
      guard task == staying.first else { return (task, staying.first ?? last, !staying.isEmpty) }
      staying.removeFirst()
      return nil
    }
  }
}
