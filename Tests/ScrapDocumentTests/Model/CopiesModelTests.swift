import Foundation
import Synchronization

@Suite struct CopiesModelTests {
  /// `SCRAP_MODEL_SEEDS=0-4999` runs others.
  static let seeds: ClosedRange<Int> = {
    let ends = ProcessInfo.processInfo.environment["SCRAP_MODEL_SEEDS"]?.split(separator: "-").compactMap { Int($0) }
    return (ends?.first ?? 0)...(ends?.last ?? 11)
  }()

  @Test(arguments: seeds) func noLineIsLostAndNoneIsDoubledOrRevivedInSilence(seed: Int) throws {
    let ids = Mutex(SeededGenerator(seed: -seed))
    let nextID: @Sendable () -> Bytes = { ids.withLock { $0.bytes(16) } }
    try Step.ID.$source.withValue(nextID) { try CopiesModel(seed: seed).play(actions: 30) }
  }
}
