/// Says what was forgotten without saying what it held, so that every synced copy forgets it too.
package struct Tombstone: Codable, Hashable, Sendable {
  /// A step, or some of its changes.
  package struct Part: Codable, Hashable, Sendable {
    package let step: Step.ID
    /// The positions of the forgotten changes, or `nil` for the whole step.
    package let changes: [Int]?
    /// The step's place among the others, which outlasts it. The first release did not write these.
    private let number: Int?
    private let parents: [Step.ID]?

    package init(of step: Step, changes: [Int]?) {
      self.step = step.id
      self.changes = changes
      number = step.number
      parents = step.parents
    }

    /// Stands in for the step once it is gone, so that those around it still know of each other.
    package var node: StepGraph.Node? {
      guard let number, let parents, (1...Step.highestNumber).contains(number) else { return nil }
      return StepGraph.Node(position: Position(number: number, id: step), parents: parents)
    }
  }

  /// The highest step number at the time, which is never used again.
  package let number: Int
  package let parts: [Part]
  /// One for each forgotten version. Another copy may have noticed these as outside edits, in steps of its own.
  package let fingerprints: [Digest]

  package init(number: Int, parts: [Part], versions: [FileVersion]) {
    self.number = number
    self.parts = parts
    fingerprints = Set(versions.compactMap(Self.fingerprint)).sorted { $0.description < $1.description }
  }

  /// Only someone who has both the path and the whole content can recognise it.
  static func fingerprint(of version: FileVersion) -> Digest? {
    version.digest.map { Digest(of: Bytes(version.path.description.utf8) + [0] + $0.bytes) }
  }
}

/// Takes out of steps what tombstones cover.
package struct Censor {
  private var wholeSteps: Set<Step.ID> = []
  private var positions: [Step.ID: Set<Int>] = [:]
  private var fingerprints: Set<Digest> = []

  package init(_ tombstones: [Tombstone]) {
    for part in tombstones.flatMap(\.parts) {
      if let changes = part.changes {
        positions[part.step, default: []].formUnion(changes)
      } else {
        wholeSteps.insert(part.step)
      }
    }
    fingerprints = Set(tombstones.flatMap(\.fingerprints))
  }

  /// Whether a file, with this content at this path, has been forgotten.
  package func covers(_ version: FileVersion) -> Bool {
    !fingerprints.isEmpty && Tombstone.fingerprint(of: version).map(fingerprints.contains) == true
  }

  /// Whether a tombstone takes this change out of its step. It also takes each outside edit of a forgotten version.
  package func covers(_ change: FileChange, at id: FileChange.ID, of kind: Step.Kind) -> Bool {
    wholeSteps.contains(id.step) || positions[id.step]?.contains(id.change) == true
      || (kind == .outside && change.versions.contains(where: covers))
  }

  /// Parts for the steps that only fingerprints drop, so that no tombstone keeps their place yet.
  package func parts(forUnnamed steps: [Step]) -> [Tombstone.Part] {
    steps.filter { !wholeSteps.contains($0.id) && positions[$0.id] == nil && apply(to: $0) == nil }
      .map { Tombstone.Part(of: $0, changes: nil) }
  }

  /// What is left of a step. One that loses a change also loses its name, which may tell of that change.
  package func apply(to step: Step) -> Step? {
    guard !wholeSteps.contains(step.id) else { return nil }
    var result: Step = step
    for (index, change) in step.changes.enumerated()
    where covers(change, at: FileChange.ID(step: step.id, change: index), of: step.kind) {
      result.changes[index] = .forgotten
    }
    guard result.changes != step.changes || positions[step.id] != nil else { return step }
    result.name = "Partly forgotten step"
    return result.changes.contains(where: \.isAboutFile) || !step.merged.isEmpty ? result : nil
  }
}
