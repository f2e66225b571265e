import ScrapInterchange
import TestSupport

/// An export on disk, in a folder that goes away with this value.
struct Exported {
  let scratch: Scratch
  let path: String
  let report: ExportReport

  init(_ texts: [TreePath: String], as format: ExportFormat, notes: [TreePath]? = nil, name: String = "Out") throws {
    scratch = try Scratch()
    path = scratch[name]
    report = try Export(FileTree(texts), title: "Trip", notes: notes).write(to: path, as: format)
  }

  /// The files of a folder or an archive.
  func texts() throws -> [TreePath: String] {
    let files = try FileTree(contentsOf: path)
    let paths = try files.walk().filter { $0.entry.content != nil }.map(\.path)
    return Dictionary(uniqueKeysWithValues: try paths.map { ($0, String(utf8: try files.bytes(at: $0))) })
  }

  /// The text of a single file.
  func text() throws -> String { try scratch.text(Disk.split(path).name) }

  var omissions: [String] { report.leftOut.map(\.description) }
}
