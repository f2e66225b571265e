import Foundation

struct URLAndDataTests {
  private func emptyNotebook() throws -> Notebook {
    Notebook(try Document(inMemory: FileTree(), manifest: Manifest(title: "Test", type: Manifest.notebookType)))
  }

  @Test(arguments: [ExportFormat.markdown, .textPack, .json]) func notesTravelAsData(format: ExportFormat) throws {
    let notebook = try emptyNotebook()
    #expect(try Import(data: Data("# A\n".utf8), named: "A.md", into: "In").apply(to: notebook).notes == ["In/A.md"])
    let name = format == .markdown ? "A.zip" : "A.\(format.name)"
    let output = try Export(notebook).output(as: format, named: name)
    let report = try Import(data: output.data, named: name).apply(to: emptyNotebook())
    #expect(output.report.noteCount == 1 && report.notes.map(\.name) == ["A.md"])
  }

  @Test func notesTravelByURL() throws {
    let scratch = try Scratch()
    let notebook = try emptyNotebook()
    try notebook.perform(NewNote(title: "A"))
    try notebook.perform(AttachFiles([NewAttachment(name: "x.png", data: Data([1]))], to: ["A.md"]))
    let url = URL(fileURLWithPath: scratch["My notes"], isDirectory: true)
    try Export(notebook).write(to: url, as: .markdown)
    let report = try Import(contentsOf: [url]).apply(to: emptyNotebook())
    #expect(report.notes == ["A.md"] && report.attachments == ["attachments/x.png"])
  }

  @Test func dataWithoutNotesIsRefused() {
    for data in [Data(), Data([0, 1, 2]), Data("PK\u{3}\u{4}".utf8)] {
      #expect(throws: ScrapError.self) { try Import(data: data, named: "../x.bin") }
    }
  }
}
