/// Searches what `forget` leaves for the content that it removed, which may have been copied into other files.
struct Remnants {
  /// A line that more files have is part of a template, or too common to say anything.
  private static let mostHolders: Int = 3

  private let transaction: Transaction
  private let values: Set<FileVersion.Value>
  private var lines: Set<Bytes> = []

  /// Reads the versions, so make it before they go. The lines of the files that stay are not being forgotten.
  init(of versions: [FileVersion], stayingAt paths: [TreePath], in transaction: Transaction) throws {
    self.transaction = transaction
    var values: Set<FileVersion.Value> = []
    for version in versions where version.size > 0 {
      guard let value = version.value, values.insert(value).inserted else { continue }
      if let text = try? transaction.recorder.entry(for: version, in: nil).text() {
        lines.formUnion(text.telltaleLines)
      }
    }
    self.values = values
    for file in try paths.compactMap(transaction.scanner.presentFile(at:)) {
      lines.subtract(try file.text()?.telltaleLines ?? [])
    }
  }

  func warnings() throws -> [String] {
    var inHistory = Holders()
    var inFiles = Holders()
    for value in values { inHistory.whole.formUnion(try transaction.index.paths(holding: value)) }
    for piece in try transaction.recorder.history.pieces().map({ try transaction.recorder.history.piece(at: $0.path) })
    {
      for (index, row) in piece.rows.enumerated() where !lines.isEmpty {
        guard let found = try? lines.intersection(piece.text(ofRow: index).telltaleLines), !found.isEmpty else {
          continue
        }
        inHistory.add(found, at: try transaction.index.paths(holding: .file(row.digest)))
      }
    }
    for file in try transaction.scanner.seen.all() {
      if file.version.value.map(values.contains) == true { inFiles.whole.insert(file.version.path) }
      guard !lines.isEmpty, let text = try transaction.scanner.seen.text(of: file) else { continue }
      inFiles.add(lines.intersection(text.telltaleLines), at: [file.version.path])
    }
    let present: Set<TreePath> = inFiles.paths
    return present.sorted().map { "\($0) holds some of what was forgotten, and so does the cache's copy of it" }
      + inHistory.paths.subtracting(present).sorted().map {
        "the history of \($0) still holds some of what was forgotten; forget that file too to remove it"
      }
  }

  private struct Holders {
    /// The files that have had the very same content.
    var whole: Set<TreePath> = []
    private var byLine: [Bytes: Set<TreePath>] = [:]

    var paths: Set<TreePath> { whole.union(byLine.values.filter { $0.count <= Remnants.mostHolders }.joined()) }

    mutating func add(_ lines: Set<Bytes>, at paths: [TreePath]) {
      for line in lines { byLine[line, default: []].formUnion(paths) }
    }
  }
}
