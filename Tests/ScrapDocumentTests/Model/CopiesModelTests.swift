@Suite struct CopiesModelTests {
  /// `SCRAP_MODEL_SEEDS=0-4999` runs others.
  static let seeds = Seeds.from("SCRAP_MODEL_SEEDS", else: Array(0...7) + onceFailing)
  private static let onceFailing = [364, 433, 439, 627, 911, 1157]

  @Test(arguments: seeds) func noLineIsLostAndNoneIsDoubledOrRevivedInSilence(seed: Int) throws {
    try Step.ID.$source.withValue(SeededIDs(seed: -seed)) { try CopiesModel(seed: seed).play(actions: 30) }
  }
}
