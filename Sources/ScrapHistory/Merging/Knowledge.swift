/// What one copy's history holds, and what it may have lost.
struct Knowledge {
  let censor: Censor
  /// The highest number of a step that the copy may have had, and that neither copy holds.
  let lostThrough: Int
  let hasLostSteps: Bool
  private let steps: Set<Step.ID>
  private let merged: Set<Step.ID>

  /// `held` has the steps of both copies. What this one trimmed is not lost if the other still has it.
  init(of side: CopyMerge.Side, amongSteps held: Set<Step.ID>) {
    censor = Censor(side.tombstones)
    steps = Set(side.steps.map(\.id))
    merged = Set(side.steps.filter { $0.mergedBy != nil }.map(\.id))
    let forgotten: Set<Step.ID> = Set(side.tombstones.flatMap(\.parts).map(\.step))
    let cutOff: [Step] = side.steps.filter { $0.parents.contains { !held.contains($0) && !forgotten.contains($0) } }
    let trimmed: [Int] = side.tombstones.filter(\.parts.isEmpty).map(\.number)
    lostThrough = (cutOff.map { $0.number - 1 } + trimmed).max() ?? 0
    hasLostSteps = lostThrough > 0 || !forgotten.isEmpty
  }

  func holds(_ step: Position) -> Bool { steps.contains(step.id) }

  /// Whether the copy has a step that no merge brought. If it lacks that step's files, a sync is bringing them.
  func holdsUnmerged(_ step: Position) -> Bool { holds(step) && !merged.contains(step.id) }

  func hasForgotten(_ version: Version) -> Bool {
    version.record.map { censor.covers($0.change, at: $0.id, of: $0.step.kind) } ?? false
  }

  /// Whether the copy may have had a version, and gone on from it in steps that are lost.
  func mayHaveHad(_ version: Version) -> Bool { version.position.number <= lostThrough || hasForgotten(version) }
}
