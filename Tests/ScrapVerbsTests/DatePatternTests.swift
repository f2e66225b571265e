import Foundation
import Testing

@testable import ScrapVerbs

@Suite struct DatePatternTests {
  @Test(arguments: [
    ("YYYY-MM-DD", "2027-01-02"), ("YYYY/MMMM/YY-MMM-D", "2027/January/27-Jan-2"),
    ("dddd, MMMM Do", "Saturday, January 2nd"),
    ("GGGG-[W]WW-E", "2026-W53-6"), ("YYYYMMDDTHHmmss", "20270102T150405"), ("h:mm a, \\QQ", "3:04 pm, Q1"),
    ("YYYY年M月D日 ddd", "2027年1月2日 Sat"), ("gggg-ww", nil), ("LL", nil), ("Mo", nil),
  ])
  func aDateIsWrittenAsMomentWouldOrNotAtAll(pattern: String, text: String?) throws {
    let date = try #require(Date(iso8601: "2027-01-02T15:04:05", isLocal: true))
    #expect(DatePattern(pattern).text(for: date) == text)
  }
}
