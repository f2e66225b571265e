/// Which steps were made in knowledge of which, by their parents.
///
/// The steps are laid out in chains, about one for each copy, and each step notes how far it knew every chain. So a
/// question costs the same however far apart the two steps are.
package struct StepGraph: Sendable {
  /// What the graph needs of a step.
  package struct Node: Sendable {
    package let position: Position
    package let parents: [Step.ID]
    /// Whether a merge brought the step, or nothing says any more how it came.
    let mayBeMerged: Bool

    package init(position: Position, parents: [Step.ID], mayBeMerged: Bool = true) {
      self.position = position
      self.parents = parents
      self.mayBeMerged = mayBeMerged
    }
  }

  private struct Knowledge: Sendable {
    var number: Int
    var chain: Int = 0
    /// The highest number that the step knew in each chain.
    var reached: [Int: Int] = [:]
    /// The step may have known every step up to this number, by way of one that is missing.
    var assumed: Int = 0
  }

  private var knowledge: [Step.ID: Knowledge] = [:]
  /// Whether two steps were made apart and no merge brought either, so that a sync must have.
  let showsSync: Bool

  /// A step that is left out is taken to follow all lower numbers, and to be followed by all higher ones.
  package init(_ nodes: [Node]) {
    let numbers: [Int] = nodes.filter { !$0.mayBeMerged }.map(\.position.number)
    showsSync = Set(numbers).count < numbers.count
    var chainEnds: [Int] = []
    for node in nodes.sorted(by: { $0.position < $1.position }) {
      let number: Int = node.position.number
      let parents: [Knowledge] = node.parents.compactMap { knowledge[$0] }
      var own = Knowledge(number: number)
      for parent in parents {
        own.reached.merge(parent.reached, uniquingKeysWith: max)
        own.assumed = max(own.assumed, parent.assumed)
      }
      if parents.count < node.parents.count {
        own.assumed = max(own.assumed, number - 2)
      } else if !parents.contains(where: { $0.number == number - 1 }) {
        own.assumed = number - 1
      }
      own.chain = own.reached.filter { chainEnds[$0.key] == $0.value }.keys.min() ?? chainEnds.count
      if own.chain == chainEnds.count { chainEnds.append(0) }
      chainEnds[own.chain] = number
      own.reached[own.chain] = number
      knowledge[node.position.id] = own
    }
  }

  /// Whether one step was, or may have been, made in knowledge of another. A step that is missing may link any two.
  package func follows(_ newer: Position, _ older: Position) -> Bool {
    surelyFollows(newer, older) || older.number <= min(knowledge[newer.id]?.assumed ?? 0, newer.number - 1)
  }

  /// Whether parents lead from one step to another.
  package func surelyFollows(_ newer: Position, _ older: Position) -> Bool {
    guard newer.number > older.number else { return false }
    guard let own = knowledge[newer.id], let other = knowledge[older.id] else { return true }
    return other.number <= own.reached[other.chain] ?? 0
  }
}

extension [StepGraph.Node] {
  /// These steps, and the forgotten ones whose place tombstones keep.
  package func including(forgottenBy tombstones: [Tombstone]) -> [StepGraph.Node] {
    var ids: Set<Step.ID> = Set(map(\.position.id))
    return self + tombstones.flatMap(\.parts).compactMap(\.node).filter { ids.insert($0.position.id).inserted }
  }

  /// The steps that are no other's parent.
  package var heads: [Step.ID] {
    Set(map(\.position.id)).subtracting(flatMap(\.parents)).sorted { $0.description < $1.description }
  }
}

extension Step {
  package var node: StepGraph.Node {
    StepGraph.Node(position: position, parents: parents, mayBeMerged: mergedBy != nil)
  }
}
