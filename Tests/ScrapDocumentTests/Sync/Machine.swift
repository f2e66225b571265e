@testable import ScrapDocument

/// One copy of a document, on a machine with a cache of its own.
struct Machine {
  private final class Place { var name = "Doc" }

  let scratch: Scratch
  let warnings = HistoryFixture.Recorder<String>()
  private let place = Place()
  var path: String { scratch[place.name] }

  /// A new document.
  init(_ texts: [TreePath: String], as form: FileTree.Form = .directory) throws {
    scratch = try Scratch(prefersMemory: true)
    try Document.create(at: path, as: form, manifest: Manifest(title: "Doc", type: "test"), files: FileTree(texts))
    try document.refresh()
  }

  /// A copy of another machine's document, which this one has not looked at yet.
  init(copying other: Machine, as form: FileTree.Form = .directory, withHistory: Bool = true) throws {
    scratch = try Scratch(prefersMemory: true)
    var files = try FileTree(contentsOf: other.path)
    if !withHistory { try files.remove(".scrap-history") }
    try files.write(to: path, as: form, options: FileOptions())
  }

  /// The document, opened anew as by a single command.
  var document: Document {
    get throws {
      var options = Document.Options()
      options.cacheFolder = scratch["cache"]
      options.onWarning = warnings.add
      options.files.threadCount = 1
      return try Document(unopenedAt: path, options: options)
    }
  }

  var texts: [TreePath: String] { get throws { try FileTree(contentsOf: path).texts() } }

  /// The steps, oldest first.
  var steps: [Step] { get throws { try document.history().steps.reversed() } }

  /// Every file, with those of history.
  var allFiles: [TreePath: Bytes] {
    get throws {
      let files = try FileTree(contentsOf: path).walk()
      return Dictionary(
        uniqueKeysWithValues: try files.compactMap { file in try file.entry.content.map { (file.path, try $0.bytes()) }
        })
    }
  }

  @discardableResult
  func write(_ text: String, to file: TreePath) throws -> Step? {
    try document.perform("Write \(file)") { try $0.write(text, to: file) }
  }

  @discardableResult
  func replace(_ old: String, with new: String, in file: TreePath = "List.md") throws -> Step? {
    try document.perform(new) { files in
      try files.write(files.text(at: file).replacing(old, with: new), to: file)
    }
  }

  @discardableResult
  func tick(_ item: String, in file: TreePath = "List.md") throws -> Step? {
    try replace("[ ] \(item)", with: "[x] \(item)", in: file)
  }

  @discardableResult
  func move(_ file: TreePath, to destination: TreePath) throws -> Step? {
    try document.perform("Move") { try $0.move(file, to: destination) }
  }

  @discardableResult
  func delete(_ file: TreePath) throws -> Step? { try document.perform("Delete") { try $0.remove(file) } }

  /// Writes or removes a file as another program would.
  func put(_ bytes: Bytes?, at file: TreePath) throws {
    guard try Disk.status(of: path)?.isFolder == true else {
      var files = try FileTree(contentsOf: path)
      if let bytes { try files.write(FileContent(bytes), to: file) } else { try files.remove(file) }
      return try files.save()
    }
    if let bytes {
      try scratch.write(bytes, to: "\(place.name)/\(file)")
    } else {
      try Disk.removeFile("\(path)/\(file)")
    }
  }

  func moveDocument(to name: String) throws {
    try Disk.rename(path, to: scratch[name], replacing: false)
    place.name = name
  }

  func loseCache() throws { try Disk.removeAll(scratch["cache"]) }

  /// Whether any warning since the last call names a file.
  func hasWarned(of file: String) -> Bool { warnings.take().contains { $0.contains(file) } }

  func editByHand(_ text: String, at file: TreePath) throws { try put(Bytes(text.utf8), at: file) }

  /// Takes another machine's file, or its absence, and looks at the result.
  func receive(_ file: TreePath, from other: Machine, as name: TreePath? = nil) throws {
    try put(other.allFiles[file], at: name ?? file)
    try document.refresh()
  }

  func receiveHistory(from other: Machine) throws {
    for (file, bytes) in try other.allFiles where Document.isHistory(file) { try put(bytes, at: file) }
    try document.refresh()
  }

  /// Whether a word is anywhere in the files, in the texts of history or in the cache.
  func holds(_ word: String) throws -> Bool {
    var stored = try Array(allFiles.values)
    stored += try FileTree(contentsOf: scratch["cache"]).walk().compactMap { try $0.entry.content?.bytes() }
    let files = try FileTree(contentsOf: path)
    for piece in try StoredHistory.listing(in: files).keys.map({ try Piece(at: $0, in: files) }) {
      stored += try piece.lines() + piece.rows.indices.map(piece.text(ofRow:))
    }
    return stored.contains { $0.firstOffset(of: Bytes(word.utf8)) != nil }
  }
}

/// A checklist with these items ticked.
func shoppingList(_ ticked: String...) -> String {
  "# List\n" + ["tea", "milk", "rye", "oats"].map { "- [\(ticked.contains($0) ? "x" : " ")] \($0)\n" }.joined()
}

/// Two machines that share a document with one step.
func twoMachines(as form: FileTree.Form = .directory) throws -> (Machine, Machine) {
  let first = try Machine(["List.md": shoppingList(), "Plan.md": "# Plan\n", "attachments/map": "old map"], as: form)
  try first.write("# Plan\nGo\n", to: "Plan.md")
  let second = try Machine(copying: first, as: form)
  try second.document.refresh()
  return (first, second)
}
