import Synchronization

@testable import ScrapDocument

/// A document in any form, with a back door through which a test plays another program.
final class HistoryFixture {
  enum Form: CaseIterable { case memory, directory, archive }

  let scratch: Scratch
  let form: Form
  let warnings = Recorder<String>()
  private let store: any FileStore
  private(set) var document: Document

  var path: String { scratch["Trip.scrap"] }

  /// The document starts with these files, which it has seen, and no history.
  init(_ texts: [TreePath: String] = [:], as form: Form = .memory) throws {
    (scratch, self.form) = (try Scratch(), form)
    var files = try FileTree(texts)
    try Manifest(title: "Trip", type: "test").write(to: &files)
    if form == .memory {
      store = MemoryStore()
      try store.withLock { try $0.save(files.edits()) }
    } else {
      try files.write(to: scratch["Trip.scrap"], as: form == .directory ? .directory : .archive)
      store = try FileTree.store(at: scratch["Trip.scrap"], options: FileOptions())
    }
    document = Document(store: store, name: "Trip", path: nil, options: Document.Options())
    try reopen()
    try document.refresh()
  }

  /// The same document, as another process would open it.
  func open(usesCache: Bool = true) throws -> Document {
    var options = Document.Options()
    options.cacheFolder = usesCache ? scratch["cache"] : nil
    options.files.threadCount = 1
    options.onWarning = warnings.add
    return form == .memory
      ? Document(store: store, name: "Trip", path: nil, options: options) : try Document(at: path, options: options)
  }

  func reopen(usesCache: Bool = true) throws { document = try open(usesCache: usesCache) }

  /// All that is stored, history included, read without the document's help.
  func stored<Value>(_ body: (FileTree) throws -> Value) throws -> Value {
    try store.withLock { try body(FileTree(over: $0.source, limits: Limits())) }
  }

  /// Changes the stored files without the document's knowledge.
  func outside(_ body: (inout FileTree) throws -> Void) throws {
    try store.withLock { locked in
      var files = FileTree(over: locked.source, limits: Limits())
      try body(&files)
      try locked.save(files.edits())
    }
  }

  func outside(_ text: String, to path: TreePath) throws { try outside { try $0.write(text, to: path) } }

  @discardableResult
  func perform(_ name: String = "Edit", _ body: (inout FileTree) throws -> Void) throws -> Step {
    try #require(try document.perform(name, body))
  }

  @discardableResult
  func write(_ text: String, to path: TreePath, name: String = "Edit") throws -> Step {
    try perform(name) { try $0.write(text, to: path) }
  }

  func texts() throws -> [TreePath: String] { try stored { try $0.texts() } }

  func entry(at path: TreePath) throws -> FileEntry? { try stored { try $0.entry(at: path) } }

  /// The names of the steps, oldest first.
  func names() throws -> [String] { try document.history().steps.reversed().map(\.name) }

  func historyFiles() throws -> [PlacedEntry] {
    try stored { try $0.walk(Layout.history).filter { !$0.entry.isFolder } }
  }

  func historySize() throws -> Int { try historyFiles().reduce(0) { $0 + ($1.entry.content?.size ?? 0) } }

  /// The lines and the texts of every piece, expanded.
  func pieces() throws -> [(lines: [Bytes], texts: [Bytes])] {
    try stored { files in
      try StoredHistory.listing(in: files).keys.map { path in
        let piece = try Piece(at: path, in: files)
        return (try piece.lines(), try piece.rows.indices.map(piece.text(ofRow:)))
      }
    }
  }

  /// Whether a word can be found in history, once that is expanded, or in the raw bytes of the cache.
  func holdsTrace(of word: String) throws -> Bool {
    var haystacks = try pieces().flatMap { $0.lines + $0.texts }
    haystacks += try stored { try $0.walk(Layout.storedContent).compactMap { try $0.entry.content?.bytes() } }
    if try Disk.status(of: scratch["cache"]) != nil {
      haystacks += try FileTree(contentsOf: scratch["cache"]).walk().compactMap { try $0.entry.content?.bytes() }
    }
    return haystacks.contains { $0.firstOffset(of: Bytes(word.utf8)) != nil }
  }
}

extension HistoryFixture {
  /// Gathers what a callback is given.
  final class Recorder<Value: Sendable>: Sendable {
    private let values = Mutex<[Value]>([])

    @Sendable func add(_ value: Value) { values.withLock { $0.append(value) } }

    /// What has come since the last call.
    func take() -> [Value] {
      values.withLock { values in
        defer { values = [] }
        return values
      }
    }
  }

  /// The error with which `body` refuses, having left the files as they were.
  func refusal(_ body: (Document) throws -> Any?, sourceLocation: SourceLocation = #_sourceLocation) throws
    -> ScrapError
  {
    let before = try texts()
    let error = try #require(throws: ScrapError.self, sourceLocation: sourceLocation) { try body(document) }
    #expect(try texts() == before, sourceLocation: sourceLocation)
    return error
  }
}

extension HistoryFixture.Recorder<SystemCall> {
  /// Records each call by which `body` changes what is on disk.
  func intercepting<Result>(_ body: () throws -> Result) rethrows -> Result {
    let interceptor: @Sendable (SystemCall) -> Int32? = { call in
      self.add(call)
      return nil
    }
    return try SystemCall.$interceptor.withValue(interceptor, operation: body)
  }
}
