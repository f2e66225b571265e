import Synchronization

/// Ids for steps that repeat from a seed.
final class SeededIDs: Step.ID.Source {
  private let random: Mutex<SeededGenerator>

  init(seed: Int) { random = Mutex(SeededGenerator(seed: seed)) }

  func nextBytes() -> Bytes { random.withLock { $0.bytes(16) } }
}
