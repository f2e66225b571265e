/// A copy of a document that was frozen with its format version, and what is expected of it.
struct FrozenDocument {
  struct Expected: Decodable {
    struct Step: Decodable, Equatable {
      let step: String
      let kind: String
      let name: String
      let by: String?
      let paths: [TreePath]
    }

    struct Undo: Decodable {
      let name: String
      let steps: Int?
      let files: [String: PlainEntry?]

      /// The name of each step that is taken back.
      var names: [String] { Array(repeating: name, count: steps ?? 1) }
    }

    let files: [String: PlainEntry]
    let history: [Step]
    let undos: [Undo]

    /// The files as frozen, then after each undo.
    var states: [[String: PlainEntry]] {
      undos.reduce(into: [files]) { states, undo in
        states.append(undo.files.reduce(into: states[states.count - 1]) { $0[$1.key] = $1.value })
      }
    }
  }

  static let directory = "version-1/Garden.scrap"
  static let garden = [directory, "version-1/Garden.scrap.zip"]
  static let harbour = ["release-1.1/Harbour.scrap", "release-1.1/Harbour.scrap.zip"]
  static let all = garden + harbour

  let scratch: Scratch
  let path: String
  let expected: Expected

  init(_ name: String) throws {
    let original = "\(projectRoot)/Tests/Fixtures/\(name)"
    let json = try FileContent(contentsOf: Disk.split(original).folder + "/expected.json").bytes()
    expected = try JSONDecoder().decode(Expected.self, from: Data(json))
    scratch = try Scratch()
    path = scratch[Disk.split(original).name]
    try #require(try runProgram(["cp", "-RP", original, path]).status == 0)
    guard try Disk.status(of: path)?.isFolder == true else { return }

    // Git keeps neither empty folders nor permissions.
    for (name, entry) in expected.files where entry.folder == true { try Disk.makeFolders("\(path)/\(name)") }
    try #require(try runProgram(["chmod", "-R", "u=rwX,go=rX", path]).status == 0)
    for (name, entry) in expected.files where entry.private == true {
      try #require(try runProgram(["chmod", "600", "\(path)/\(name)"]).status == 0)
    }
  }

  func open() throws -> Document {
    var options = Document.Options()
    options.cacheFolder = scratch["cache"]
    options.onWarning = { Issue.record("\($0)") }
    return try Document(at: path, options: options)
  }
}

/// A file, link or folder, as `expected.json` spells it.
struct PlainEntry: Decodable, Equatable {
  /// Bytes, because strings that differ in Unicode composition compare equal.
  struct Text: Decodable, Equatable, CustomStringConvertible {
    let bytes: [UInt8]
    var description: String { String(utf8: bytes).debugDescription }

    init(_ bytes: [UInt8]) { self.bytes = bytes }
    init(from decoder: any Decoder) throws { bytes = Array(try String(from: decoder).utf8) }
  }

  var text: Text?
  var link: String?
  var folder: Bool?
  var `private`: Bool?

  init(_ entry: FileEntry) throws {
    switch entry.kind {
    case .folder: folder = true
    case .link(let target): link = target
    case .file(let content):
      text = Text(try content.bytes())
      self.private = entry.permissions == 0o600 ? true : nil
    }
  }

  /// All that is stored at a path but history.
  static func all(in path: String) throws -> [String: PlainEntry] {
    let entries = try FileTree(contentsOf: path).walk { $0.path != ".scrap-history" }
    return Dictionary(uniqueKeysWithValues: try entries.map { ($0.path.description, try PlainEntry($0.entry)) })
  }
}
