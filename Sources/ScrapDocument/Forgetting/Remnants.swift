/// Searches what `forget` leaves for the content that it removed, which may have been copied into other files.
struct Remnants {
  /// A line that stands at more paths is part of a template, or too common to say anything.
  private static let mostHolders: Int = 20
  /// Lines of this length are also looked for within other lines, up to this many of them.
  private static let shortestPhrase: Int = 12
  private static let mostPhrases: Int = 200

  private let transaction: Transaction
  private var values: Set<FileVersion.Value> = []
  private var phrases: [Bytes] = []
  private var lines: Set<Bytes> = []

  /// Reads the versions, so make it before they go. The lines of the files that stay are not being forgotten.
  init(of versions: [FileVersion], stayingAt paths: [TreePath], in transaction: Transaction) throws {
    self.transaction = transaction
    for version in versions where version.size > 0 {
      guard let value = version.value, values.insert(value).inserted else { continue }
      if let text = try? transaction.recorder.entry(for: version, in: nil).text() {
        lines.formUnion(text.telltaleLines)
      }
    }
    for file in try paths.compactMap(transaction.scanner.presentFile(at:)) {
      lines.subtract(try file.text()?.telltaleLines ?? [])
      if let value = try FileVersion(file).value { values.remove(value) }
    }
    phrases = Array(
      lines.filter { $0.count >= Self.shortestPhrase }.sorted { $0.count < $1.count }.prefix(Self.mostPhrases))
  }

  /// The forgotten lines that a text holds.
  private func found(in text: Bytes) -> Set<Bytes> {
    let own: Set<Bytes> = text.telltaleLines
    let joined = Bytes(own.joined(separator: [0x0A]))
    return lines.intersection(own).union(phrases.filter { joined.firstOffset(of: $0) != nil })
  }

  func warnings() throws -> [String] {
    var inHistory = Holders()
    var inFiles = Holders()
    for value in values { inHistory.whole.formUnion(try transaction.index.paths(holding: value)) }
    for piece in try transaction.recorder.history.pieces().map({ try transaction.recorder.history.piece(at: $0.path) })
    {
      for (index, row) in piece.rows.enumerated() where !lines.isEmpty {
        guard let found = try? found(in: piece.text(ofRow: index)), !found.isEmpty else {
          continue
        }
        inHistory.add(found, at: try transaction.index.paths(holding: .file(row.digest)))
      }
    }
    for file in try transaction.scanner.seen.all() {
      if file.version.value.map(values.contains) == true { inFiles.whole.insert(file.version.path) }
      guard !lines.isEmpty, let text = try transaction.scanner.seen.text(of: file) else { continue }
      inFiles.add(found(in: text), at: [file.version.path])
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
