import ScrapFiles

@testable import ScrapCLI

@Suite struct StyledTextTests {
  @Test func interpolationKeepsStylesAndDisarmsStrings() {
    let name = "a\u{1B}[2J\u{9B}\u{202E}\r\n\u{7F}"
    let text: StyledText = "\(StyledText("x", .bold)) \(name) \(3)"
    #expect(text.runs.map(\.text) == ["x", " a␛[2J��␍␊� 3"])
    #expect(text.runs.map(\.style) == [.bold, .plain])
  }

  @Test(arguments: [
    ("tea", 3), ("東京", 4), ("e\u{301}", 1), ("👩‍👩‍👧", 2), ("🇯🇵", 2), ("👍🏽", 2), ("❤️", 2), ("1️⃣", 2), ("©", 1),
    ("\u{1112}\u{1161}\u{11AB}", 2), ("a\u{200B}", 1),
  ])
  func measuresColumns(text: String, width: Int) { #expect(StyledText(text).width == width) }

  @Test func cutsAndPadsBetweenCharacters() {
    #expect((0...6).map { StyledText("東京都").truncated(to: $0).plain } == ["", "…", "…", "東…", "東…", "東京…", "東京都"])
    #expect(StyledText("東").padded(to: 3).plain == "東 ")
  }

  @Test func wrapsAtSpacesAndBetweenWideCharacters() {
    let text: StyledText = "one \("two three", .bold) abcdefghij"
    #expect(text.wrapped(to: 7) == ["one \("two", .bold)", "\("three", .bold)", "abcdefg", "hij"])
    #expect(StyledText("東京です。大阪").wrapped(to: 8).map(\.plain) == ["東京で", "す。大阪"])
    #expect(StyledText("東京").wrapped(to: 0).map(\.plain) == ["東", "京"])
  }

  @Test func linksOnlyToTheWebAndMail() {
    #expect(Style.link("HTTPS://a.example/é\u{7}").target == "HTTPS://a.example/%c3%a9%07")
    #expect(["javascript:x", "file:///a", "a.md"].allSatisfy { Style.link($0) == .plain })
  }
}
