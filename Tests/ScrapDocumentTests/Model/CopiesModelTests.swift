@Suite struct CopiesModelTests {
  /// `SCRAP_MODEL_SEEDS=0-4999` runs others.
  static let seeds = Seeds.from("SCRAP_MODEL_SEEDS", else: Array(0...7) + onceFailing)
  private static let onceFailing = [
    364, 425, 433, 439, 627, 911, 1157, 2051, 2345, 2353, 2691, 2973, 3523, 3687, 3713, 3903, 4011, 4174, 4671, 5626,
    5865, 6081, 6203, 7007, 7225, 7279, 7330, 7366, 7369, 7696, 7762, 7822, 8060, 8168, 8257, 8386, 8899, 9518, 9563,
    9577, 9723, 10112, 10554, 10942, 11355, 11832, 12862, 13008, 13551, 13594, 13723, 14015, 14226, 14675, 15267, 15470,
    15687, 17227, 18751, 19554, 21579, 22135, 30100, 30319, 31054, 31125, 31148, 32707, 33582, 34043, 34487, 34618,
    35062, 35486, 35527, 35718, 35939, 38491, 39151, 40377, 40558, 41323, 42319, 43238, 44293, 44397, 46151, 48145,
    49903, 53773, 54966,
  ]

  @Test(arguments: seeds) func noLineIsLostAndNoneIsDoubledOrRevivedInSilence(seed: Int) throws {
    try Step.ID.$source.withValue(SeededIDs(seed: -seed)) {
      let model = try CopiesModel(seed: seed)
      do { try model.play(actions: 30) } catch let error as ScrapError where error.code != .invalid {
        try model.fail("\(error)")
      }
    }
  }
}
