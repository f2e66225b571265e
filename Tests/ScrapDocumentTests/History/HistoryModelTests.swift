import Foundation

/// `SCRAP_SEEDS=500 swift test --filter HistoryModelTests` plays more games.
@Suite struct HistoryModelTests {
  private static let seeds = 0..<(ProcessInfo.processInfo.environment["SCRAP_SEEDS"].flatMap { Int($0) } ?? 2)

  @Test(arguments: HistoryFixture.Form.allCases)
  func randomGamesAgreeWithSnapshots(form: HistoryFixture.Form) throws {
    for seed in Self.seeds {
      let model = try HistoryModel(seed: seed * 3 + [.memory: 0, .directory: 1, .archive: 2][form]!, form: form)
      do { try model.play(moves: 40) } catch {
        Issue.record("\(error) in game \(seed):\n\(model.log.joined(separator: "\n"))")
      }
    }
  }
}
