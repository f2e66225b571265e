import ScrapVerbs
import Testing

@Suite struct ContextTests {
  private let first: Caller
  private let second: Caller

  init() throws {
    let document: Document = try Caller.trip()
    first = try Caller(document)
    second = try Caller(document)
  }

  @Test func eachHasItsOwnOpenNoteAndWarnings() throws {
    try first.run("open", #"{"note": "Route"}"#)
    #expect(second.failure("show")?.message == "no note is open")
    try second.run("new", #"{"title": "Ideas"}"#)
    try second.run("pin", #"{"where": "tag:none"}"#)
    let change: ChangeResult = try first.result("append", #"{"text": "more"}"#)
    #expect(change.paths == ["Route.md"])
    #expect(first.listener.warnings == [] && second.listener.warnings == ["no note matches tag:none"])
  }

  @Test func anOpenNoteFollowsAnothersRename() throws {
    try first.run("open", #"{"note": "Route"}"#)
    try second.run("rename", #"{"note": "Route", "title": "Way"}"#)
    try second.run("new", #"{"title": "Route"}"#)
    let change: ChangeResult = try first.result("append", #"{"text": "more"}"#)
    #expect(change.paths == ["Way.md"])
    let shown: NoteResult = try second.result("show")
    #expect(shown.note.path == "Route.md")
  }

  @Test func aGroupTakesInNobodyElsesEdits() throws {
    let append: String = #"{"note": "Route", "text": "more"}"#
    try first.run("begin", #"{"name": "Plan"}"#)
    try first.run("append", append)
    let before: String = try second.text(of: "Route.md")
    try second.run("append", #"{"note": "Route", "text": "theirs"}"#)
    #expect(try !before.contains("more") && second.text(of: "Route.md") == before + "theirs\n")
    #expect(second.failure("commit")?.code == "invalid" && second.failure("cancel")?.code == "invalid")
    try first.run("commit", #"{"dryRun": true}"#)
    try first.run("commit")
    #expect(try second.text(of: "Route.md") == before + "more\ntheirs\n")
  }

  @Test func aClientWithoutAPersonNeitherConfirmsNorEdits() throws {
    try first.run("append", #"{"note": "Route", "text": "more"}"#)
    #expect(first.failure("trim", #"{"keep": 0}"#)?.code == "invalid")
    #expect(first.failure("edit", #"{"note": "Route"}"#)?.code == "unsupported")
    let history: HistoryResult = try first.result("history")
    #expect(history.entries.count == 1)
  }

  @Test func anEditIsMergedWithWhatAnotherDidMeanwhile() throws {
    final class Editor: Client {
      let other: Caller

      init(_ other: Caller) { self.other = other }

      func warn(_ message: String) {}

      func edit<Saved>(_ bytes: Bytes, of path: TreePath, keep: (Bytes) throws -> Void, save: (Bytes) throws -> Saved)
        throws -> Saved
      {
        try other.run("append", #"{"note": "Route", "text": "Last"}"#)
        return try save(Bytes("First\n".utf8) + bytes)
      }
    }
    let context = Context(client: Editor(second))
    try context.share(second.context.document)
    let verb: Verb = try #require(VerbGroup.notebook.flatMap(\.verbs).first { $0.name == "edit" })
    _ = try context.run(verb, Input(["note": .text("Route")], for: verb))
    let text: String = try second.text(of: "Route.md")
    #expect(text.hasPrefix("First\n") && text.hasSuffix("Last\n"))
  }
}
