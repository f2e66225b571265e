/// Tells which steps were made in knowledge of which, reading only the part of the index between the two.
final class Ancestry {
  private typealias Node = (number: Int, parents: [Step.ID])

  private let database: Database
  private var nodes: [Step.ID: Node?] = [:]

  init(in database: Database) { self.database = database }

  /// Whether one step follows another. A step that was forgotten, or has yet to arrive, may link any two.
  func mayFollow(_ newer: Position, _ older: Position) throws -> Bool {
    guard newer.number > older.number else { return false }
    // A step has an ancestor of each lower number, so one that shares its number with no other precedes all above it.
    let twins: Int? = try database.first("SELECT count(*) FROM steps WHERE number = ?", older.number) { $0.int(0) }
    guard twins != 1 else { return true }
    var (visited, pending): (Set<Step.ID>, [Node]) = ([], try node(newer.id).map { [$0] } ?? [])
    while let child = pending.popLast() {
      for id in child.parents where visited.insert(id).inserted {
        if id == older.id { return true }
        if let parent = try node(id) {
          if parent.number > older.number { pending.append(parent) }
        } else if child.number - 1 > older.number {
          return true
        }
      }
    }
    return false
  }

  private func node(_ id: Step.ID) throws -> Node? {
    if let known = nodes[id] { return known }
    let node: Node? = try database.first("SELECT number, parents FROM steps WHERE id = ?", id) {
      ($0.int(0), $0.ids(1))
    }
    nodes[id] = .some(node)
    return node
  }
}
