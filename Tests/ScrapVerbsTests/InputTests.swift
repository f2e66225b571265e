import ScrapVerbs
import Testing

@Suite struct InputTests {
  @Test(arguments: [
    ["list", "[]", "the input of list must be a JSON object"],
    ["list", "{", "the input of list must be a JSON object"],
    ["list", #"{"sorted": true}"#, #"list has no parameter "sorted""#],
    ["show", #"{"paper": true}"#, #"show has no parameter "paper""#],
    ["list", #"{"sort": "size"}"#, #""sort" cannot be "size""#],
    ["list", #"{"all": 1}"#, #""all" must be true or false"#],
    ["list", #"{"query": {}}"#, #""query" must be a string"#],
    ["add", #"{"text": null}"#, #"add needs "text""#],
    ["check", #"{"items": []}"#, #"check needs "items""#],
    ["check", #"{"items": [1]}"#, #""items" must be an array of strings"#],
    ["undo", #"{"count": 0}"#, #""count" must be a number from 1, not "0""#],
    ["undo", #"{"count": 1e40}"#, #""count" must be a whole number"#],
    ["undo", #"{"count": 1.5}"#, #""count" must be a whole number"#],
    ["attach", #"{"files": ["a\u0000b"]}"#, #""files" is a path, which cannot hold a NUL"#],
    ["write", #"{"note": "Route"}"#, "no text was given, so nothing was changed"],
  ])
  func wrongInputIsAUsageError(row: [String]) throws {
    let failure: VerbFailure? = try Caller(Caller.trip()).failure(row[0], row[1])
    #expect(failure?.code == "usage" && failure?.message == row[2], "\(failure?.message ?? "no error")")
  }

  @Test func aTextIsNeverTakenForAnOptionOrForTheInput() throws {
    let caller = try Caller(Caller.trip())
    for text in ["-", "--dry-run"] {
      try caller.run("write", #"{"note": "Route", "text": "\#(text)", "dryRun": false}"#)
      #expect(try caller.text(of: "Route.md").hasSuffix(text + "\n"))
    }
  }
}
