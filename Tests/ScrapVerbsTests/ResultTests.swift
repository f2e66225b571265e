import ScrapVerbs
import TestSupport
import Testing

@Suite struct ResultTests {
  @Test func everyVerbOfANotebookRunsFromJSON() throws {
    let scratch = try Scratch()
    try scratch.write("ticket", to: "ticket.txt")
    let calls: KeyValuePairs<String, String> = [
      "new": #"{"title": "Ideas", "text": "First", "in": "Lists"}"#, "append": #"{"text": "more"}"#,
      "write": #"{"text": "other"}"#, "replace": #"{"old": "other", "new": "new"}"#, "rename": #"{"title": "Plans"}"#,
      "move": #"{"folder": "/"}"#, "mv": #"{"from": "Plans.md", "to": "Lists/"}"#, "delete": "{}",
      "today": #"{"text": "tea", "dryRun": true}"#, "open": #"{"note": "Packing"}"#, "show": "{}", "cat": "{}",
      "items": "{}", "add": #"{"text": "tea"}"#, "check": #"{"items": ["1", "tea"]}"#, "uncheck": #"{"items": ["1"]}"#,
      "toggle": #"{"items": ["2"]}"#, "reword": #"{"item": "tea", "text": "coffee"}"#,
      "reorder": #"{"item": "coffee", "position": 1}"#, "remove": #"{"items": ["1"]}"#, "todo": "{}",
      "attach": #"{"files": ["\#(scratch["ticket.txt"])"]}"#, "attachments": #"{"all": true}"#,
      "extract": #"{"name": "ticket.txt", "destination": "\#(scratch["copy.txt"])"}"#,
      "detach": #"{"name": "ticket.txt", "dryRun": true}"#, "list": #"{"sort": "title", "at": "1"}"#,
      "search": #"{"query": "night"}"#, "tags": "{}", "links": "{}", "backlinks": #"{"note": "Route"}"#,
      "bookmark": #"{"url": "example.com", "offline": true}"#, "tag": #"{"tags": ["a"], "where": "in:/"}"#,
      "retag": #"{"old": "a", "new": "b"}"#, "untag": #"{"tags": ["b"]}"#, "archive": "{}", "unarchive": "{}",
      "pin": "{}", "unpin": "{}", "undo": #"{"count": 2}"#, "redo": "{}", "history": #"{"last": 3}"#,
      "diff": #"{"step": "2"}"#, "mark": #"{"name": "draft"}"#, "blame": "{}",
      "revert": #"{"steps": ["8"], "force": true}"#,
      "restore": #"{"when": "draft"}"#, "begin": #"{"name": "Kept"}"#, "commit": "{}",
      "begin": #"{"name": "Dropped"}"#, "cancel": "{}", "resolve": "{}", "forget": #"{"note": "Route", "yes": true}"#,
      "trim": #"{"keep": 0, "dryRun": true}"#,
    ]
    let caller = try Caller(Caller.trip())
    for (name, json) in calls { #expect(caller.failure(name, json) == nil, "\(name)") }
    #expect(Set(VerbGroup.notebook.flatMap(\.verbs).map(\.name)).subtracting(calls.map(\.key)) == ["edit"])
  }

  @Test func everyVerbOfWholeDocumentsRunsFromJSON() throws {
    let scratch = try Scratch()
    try scratch.write("Text\n", to: "a.md")
    let calls: KeyValuePairs<String, String> = [
      "init": #"{"document": "~/A"}"#, "pack": #"{"source": "~/A", "level": 1, "exclude": ["*.mov"]}"#,
      "unpack": #"{"archive": "~/A.zip", "folder": "~/B"}"#, "list": #"{"document": "~/A.zip"}"#,
      "cat": #"{"document": "~/A", "path": "Welcome.md"}"#, "info": #"{"document": "~/A"}"#,
      "verify": #"{"document": "~/A"}"#, "repair": #"{"document": "~/A", "destination": "~/C"}"#,
      "import": #"{"document": "~/B", "sources": ["~/a.md"]}"#,
      "export": #"{"document": "~/A", "destination": "~/a.json", "to": "json"}"#,
      "diff": #"{"document": "~/A", "other": "~/B"}"#, "merge": #"{"document": "~/A", "other": "~/B"}"#,
      "git-merge": #"{"base": "~/a.md", "ours": "~/a.md", "theirs": "~/a.md"}"#,
    ]
    for (name, json) in calls {
      #expect(try Caller(nil).failure(name, json.replacing("~", with: scratch.root)) == nil, "\(name)")
    }
    #expect(Set(VerbGroup.documents.flatMap(\.verbs).map(\.name)).subtracting(calls.map(\.key)) == ["git-setup"])
  }

  @Test func aDryRunReturnsHunksAndChangesNothing() throws {
    let caller = try Caller(Caller.trip())
    let change: ChangeResult = try caller.result(
      "replace", #"{"note": "Route", "old": "night", "new": "day", "dryRun": true}"#)
    let hunk: DiffHunk = try #require(change.preview?.first?.hunks.first)
    #expect(hunk.lines.map(\.kind) == [.removed, .added])
    #expect(hunk.lines.flatMap(\.spans).filter(\.isMarked).map(\.text) == ["night", "day"])
    #expect(try caller.text(of: "Route.md") == "By night train to Zürich\n")
  }

  @Test func aSnippetMarksWhatWasFound() throws {
    let found: MatchListResult = try Caller(Caller.trip()).result("search", #"{"query": "zurich -tag:trip"}"#)
    #expect(found.matches.flatMap(\.snippet).filter(\.isMarked).map(\.text) == ["Zürich"])
  }

  @Test func bytesThatAreNotUTF8SurviveEncoding() throws {
    let document: Document = try Caller.trip()
    try document.perform("Write") { try $0.write(FileContent([0x41, 0xE9]), to: "Old.md") }
    let content: ContentResult = try Caller(document).result("cat", #"{"note": "Old.md"}"#)
    #expect(try content.bytes() == [0x41, 0xE9])
  }

  @Test func anErrorIsAValue() throws {
    let failure: VerbFailure = try #require(try Caller(Caller.trip()).failure("show", #"{"note": "Nowhere"}"#))
    #expect(failure.code == "notFound")
    #expect(try JSON.decode(VerbFailure.self, from: JSON.encode(failure), file: "the error") == failure)
  }
}
