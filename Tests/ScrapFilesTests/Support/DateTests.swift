@Suite struct DateTests {
  @Test(arguments: [
    ("2024-02-29", "2024-02-29T00:00:00Z"), ("2024-02-29 23:30", "2024-02-29T23:30:00Z"),
    ("2024-02-29T23:30:05,25-01:30", "2024-03-01T01:00:05.250Z"), ("2016-12-31t23:59:60z", "2016-12-31T23:59:59Z"),
    ("1969-12-31T23:59:59.9996Z", "1970-01-01T00:00:00Z"), ("0001-01-01T01:00 +01", "0001-01-01T00:00:00Z"),
  ])
  func everySpellingIsWrittenInOne(text: String, written: String) { #expect(Date(iso8601: text)?.iso8601 == written) }

  @Test(arguments: ["", "2023-02-29", "2024-13-01", "24-01-01", "2024-01-01T24:00", "2024-01-01T10", "2024-01-01x"])
  func whatIsNoDateIsRefused(text: String) { #expect(Date(iso8601: text) == nil) }

  @Test(arguments: [Double.infinity, -.infinity, .nan, 1e300])
  func anyDateCanBeWrittenAndReadAgain(seconds: Double) {
    #expect(Date(iso8601: Date(timeIntervalSince1970: seconds).iso8601) != nil)
  }
}
