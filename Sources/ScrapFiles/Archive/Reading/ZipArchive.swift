import Synchronization

/// A zip as a base for a tree.
///
/// Opening goes through the central directory and decodes next to none of it. An entry is checked when it is looked up
/// or listed, and its content when that is read.
package final class ZipArchive: FileSource {
  /// After this many questions, answering each from a part of the directory has cost as much as reading all of it.
  private static let fewQuestions: Int = 50

  /// The file as it was when it was opened.
  let status: FileStatus
  /// Whether the archive holds a document, by its `mimetype` or its manifest, rather than ordinary files.
  package let holdsDocument: Bool
  private let file: OpenFile
  private let end: ZipEnd
  private let options: FileOptions
  private let outline: ZipOutline?
  private let state: Mutex<(whole: ZipView?, questions: Int)>

  package convenience init(path: String, options: FileOptions) throws {
    try self.init(file: OpenFile(reading: path), options: options)
  }

  package init(file: OpenFile, options: FileOptions) throws {
    self.file = file
    self.options = options
    status = try file.status()
    guard status.isFile else { throw ScrapError.notAnArchive(file.path) }
    end = try ZipEnd(of: file, size: status.size, limits: options.limits)
    outline = try ZipOutline(file: file, end: end)
    let whole: ZipView? = outline == nil ? try ZipView(ZipDirectory(file: file, end: end), options: options) : nil
    holdsDocument = whole?.holdsDocument ?? true
    state = Mutex((whole, 0))
  }

  package var path: String { file.path }

  package func entry(at path: TreePath) throws -> FileEntry? { try view(of: path, upTo: "/").entry(at: path) }

  package func children(of folder: TreePath) throws -> [PlacedEntry] {
    // "0" is the byte after "/".
    try view(of: folder, upTo: "0").children(of: folder)
  }

  /// Checks every name and header, those of hidden entries too. Checksums are checked by reading content.
  package func checkStructure() throws { try view(of: .root, upTo: "").checkStructure() }

  /// A view that has the folders above a path, and all names from the path itself up to the path with `ending`.
  private func view(of path: TreePath, upTo ending: String) throws -> ZipView {
    try state.withLock { state in
      if let whole = state.whole { return whole }
      guard try file.status().identity == status.identity else { throw ScrapError.changedMeanwhile(file.path) }
      state.questions += 1
      let names: [Bytes] = (path.ancestors + [path]).map { Bytes($0.description.utf8) }
      let spans: [(first: Bytes, last: Bytes)] = names.map { ($0, $0 == names.last ? $0 + ending.utf8 : $0) }
      if !path.isRoot, state.questions <= Self.fewQuestions, let part = try outline?.directory(covering: spans) {
        return try ZipView(part, options: options)
      }
      let whole = try ZipView(ZipDirectory(file: file, end: end), options: options)
      state.whole = whole
      return whole
    }
  }
}
