@Suite struct CopiesModelTests {
  /// `SCRAP_MODEL_SEEDS=0-4999` runs others.
  static let seeds = Seeds.from("SCRAP_MODEL_SEEDS", else: 0...11)

  @Test(arguments: seeds) func noLineIsLostAndNoneIsDoubledOrRevivedInSilence(seed: Int) throws {
    try Step.ID.$source.withValue(SeededIDs(seed: -seed)) { try CopiesModel(seed: seed).play(actions: 30) }
  }
}
