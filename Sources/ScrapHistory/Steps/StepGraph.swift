/// Which steps knew of which, by their parents.
package struct StepGraph {
  private var nodes: [Step.ID: (number: Int, parents: [Step.ID])] = [:]

  package init() {}

  package mutating func add(_ id: Step.ID, number: Int, parents: [Step.ID]) { nodes[id] = (number, parents) }

  /// The steps that no other follows.
  package var heads: [Step.ID] {
    Set(nodes.keys).subtracting(nodes.values.flatMap(\.parents)).sorted { $0.description < $1.description }
  }

  /// The steps themselves and all that they follow, as far down as the number `lowest`.
  package func ancestry(of steps: [Step.ID], lowest: Int = 0) -> Set<Step.ID> {
    var (found, pending): (Set<Step.ID>, [Step.ID]) = ([], steps)
    while let id = pending.popLast() {
      if found.insert(id).inserted, let node = nodes[id], node.number > lowest { pending += node.parents }
    }
    return found
  }
}
