import Foundation

@Suite struct CopiesModelTests {
  /// `SCRAP_MODEL_SEEDS=0-4999` runs others.
  static let seeds: ClosedRange<Int> = {
    let ends = ProcessInfo.processInfo.environment["SCRAP_MODEL_SEEDS"]?.split(separator: "-").compactMap { Int($0) }
    return (ends?.first ?? 0)...(ends?.last ?? 11)
  }()

  @Test(arguments: seeds) func noLineIsLostAndNoneIsDoubledOrRevivedInSilence(seed: Int) throws {
    try Step.ID.$source.withValue(SeededIDs(seed: -seed)) { try CopiesModel(seed: seed).play(actions: 30) }
  }
}
