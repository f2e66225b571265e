import Foundation

struct ReportingTests {
  @Test func commandsTellThePathsThatTheyChose() throws {
    let notebook = try Notebook(texts: ["A.md": "[[B]]", "B.md": "", "Old/C.md": "", "attachments/x.png": "x"])
    #expect(try notebook.run(NewNote(title: "A")).output == "A 2.md")
    #expect(try notebook.run(RenameNote("B.md", to: "C")).output == "C.md")
    #expect(try notebook.links(in: "A.md").map(\.target) == ["C.md"])
    let moves = try notebook.run(MoveNotes(["C.md", "Old/C.md"], to: "Old")).output
    #expect(moves == ["C.md": "Old/C 2.md", "Old/C.md": "Old/C.md"])
    let attach = AttachFiles([NewAttachment(name: "x.png", data: Data([1]))])
    #expect(try notebook.run(attach).output == ["attachments/x 2.png"])
    let again = try notebook.run(attach)
    #expect(again.output == ["attachments/x 2.png"] && again.step == nil)
    #expect(try notebook.run(NewBookmark(url: #require(URL(string: "https://a.example")))).output == "a.example.md")
  }

  @Test func onlyTheURLOfALocalFileIsRead() throws {
    let scratch = try Scratch()
    let url = URL(fileURLWithPath: try scratch.write("x", to: "50% é.txt"))
    let notebook = try Notebook(texts: [:])
    #expect(try notebook.data(at: notebook.run(AttachFiles(contentsOf: [url])).output[0]) == Data("x".utf8))
    #expect(errorCode { try NewAttachment(contentsOf: #require(URL(string: "other:a"))) } == .invalid)
    #expect(errorCode { try NewAttachment(contentsOf: URL(fileURLWithPath: scratch["none"])) } == .notFound)
  }
}
