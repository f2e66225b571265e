@testable import ScrapNotes

/// The text of "A.md" after a command.
func edited(_ text: String, by command: (FileTree) throws -> any Command) throws -> String {
  var files = try FileTree(["A.md": text])
  try command(files).perform(on: &files)
  return String(utf8: try files.bytes(at: "A.md"))
}

func edited(_ text: String, by command: any Command) throws -> String { try edited(text) { _ in command } }

/// The files after some commands.
func edited(_ texts: [TreePath: String], by commands: any Command...) throws -> [TreePath: String] {
  var files = try FileTree(texts)
  for command in commands { try command.perform(on: &files) }
  return try files.texts()
}

func readNote(_ text: String, at path: TreePath = "A.md") throws -> Note {
  try Note(at: path, in: FileTree([path: text]))
}

func errorCode(of body: () throws -> Any) -> ScrapError.Code? {
  do { _ = try body() } catch { return (error as? ScrapError)?.code }
  return nil
}

extension FileTree {
  /// An item of "A.md".
  func item(_ query: String) throws -> Checklist.Item { try Checklist(at: "A.md", in: self).item(matching: query) }
}

extension Note {
  func links(in files: FileTree) throws -> [Link] {
    let names = try files.names(ofNotesAmong: files.visibleFiles())
    return try Link.all(in: path, of: files, resolver: LinkResolver(in: files, names: names))
  }
}
