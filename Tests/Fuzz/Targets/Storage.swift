@testable import ScrapDocument

extension FuzzTarget {
  static let storage = [zip, manifest, piece, records]

  private static let zip = FuzzTarget(
    "zip",
    seeds: {
      let scratch = try Scratch()
      var files = try FileTree(["manifest.json": manifestText, "é/A.md": String(repeating: "abc ", count: 20)])
      try files.set(FileEntry(.link(target: "é/A.md")), at: "link")
      try files.set(FileEntry(.folder), at: "empty")
      try files.write(to: scratch["document"], as: .archive)
      try files.remove("manifest.json")
      try files.write(to: scratch["plain"], as: .archive)
      return try ["document", "plain"].map(scratch.bytes)
    },
    body: { input in
      try withFile("a.zip", holding: input) { scratch in
        try isAccepted { try ForeignArchive.salvage(scratch["a.zip"], options: options).files.snapshot() }
        let files = try FileTree(contentsOf: scratch["a.zip"], options: options)
        try isAccepted { try files.bytes(at: "é/A.md") }
        for file in try files.walk() {
          try check(isAccepted { try file.path.validate(options.limits) }, "a path stays inside")
          guard let content = file.entry.content else { continue }
          try check(content.bytes().count == content.size, "an entry is as long as it claims")
        }
      }
    })

  private static let manifestText = """
    {"format": "scrap", "version": 1, "id": "a", "type": "notebook", "title": "T\\u00e9", "x": [{"y": 1e3}],
     "created": "2024-02-01T09:30:00.5+01:00"}
    """

  private static let manifest = FuzzTarget("manifest", texts: [manifestText]) { input in
    var files = FileTree()
    try files.write(FileContent(input), to: "manifest.json")
    try Manifest(in: files, name: "Doc").write(to: &files)
    try check(isAccepted { try Manifest(in: files, name: "Doc") }, "what was read can be written and read again")
  }

  /// The layout of a history file, unmasked. Its checksum is put right, or no change would get past that.
  private static let piece = FuzzTarget(
    "piece",
    seeds: {
      var bytes = try pieceBytes(holding: Bytes(recordsText.utf8))
      Piece.Mask(key: Bytes(bytes[16..<20])).apply(to: &bytes)
      return [Piece.magic + [0, 0, 0, 0] + bytes[20...]]
    },
    body: { input in
      var bytes = input
      func number(_ index: Int) -> Int {
        input.dropFirst(20 + 4 * index).prefix(4).reversed().reduce(0) { $0 << 8 | Int($1) }
      }
      let end = 32 + number(0) + number(2) * Piece.rowSize
      if end + Digest.byteCount <= bytes.count {
        bytes.replaceSubrange(end..<end + Digest.byteCount, with: Digest(of: Bytes(bytes[..<end])).bytes)
      }
      let files = try documentFiles(piece: bytes)
      _ = try HistoryAudit(files, options: options)
      var bundle = PieceBuilder()
      try bundle.absorb(Piece(at: ".scrap-history/a.steps", in: files))
      _ = try bundle.entry(options: options)
    })

  /// A history that came from elsewhere, and all that can be asked of it.
  private static let records = FuzzTarget("records", texts: [recordsText]) { input in
    var settings = Document.Options()
    settings.files = options
    let document = try Document(
      inMemory: documentFiles(piece: pieceBytes(holding: input)), manifest: Manifest(title: "Doc", type: "test"),
      options: settings)
    let steps = try document.history().steps
    for step in steps.prefix(4) { try isAccepted { try document.differences(in: step.id) } }
    try isAccepted { try document.redo() }
    try isAccepted { try document.undo(3) }
    try isAccepted { try document.restore(.mark("m")) as Any }
    try isAccepted { try document.forget(["B.md"]) }
    try check(isAccepted { try document.perform("New") { try $0.write("new", to: "New.md") } as Any }, "edits go on")
  }

  private static let versions = ["a", "b"].map { Bytes((String(repeating: "line\n", count: 20) + $0).utf8) }

  private static var recordsText: String {
    func id(_ number: Int) -> String { "\"\(String(repeating: "0", count: 31))\(number)\"" }
    func file(_ path: String, _ index: Int) -> String {
      #"{"path":"\#(path)","type":"file","sha256":"\#(Digest(of: versions[index]))","size":101,"permissions":420}"#
    }
    func step(_ number: Int, _ kind: String, _ more: String) -> String {
      #"{"step":{"id":\#(id(number)),"number":\#(number),"parents":[\#(id(number - 1))],"kind":"\#(kind)","#
        + #""name":"N","time":"2024-02-01T09:30:00Z",\#(more)}}"#
    }
    return [
      step(1, "command", #""changes":[{"after":\#(file("A.md", 0))},{"before":{"path":"d","type":"folder"}}]"#),
      step(2, "command", #""changes":[{"before":\#(file("A.md", 0)),"after":\#(file("B.md", 1))}]"#),
      step(3, "command", #""merged":[\#(id(8))],"changes":[{"after":{"path":"l","type":"link","target":"B.md"}}]"#),
      step(4, "undo", #""target":\#(id(3)),"changes":[{"before":{"path":"l","type":"link","target":"B.md"}}]"#),
      #"{"mark":{"name":"m","time":"2024-02-01","number":2,"step":\#(id(2))}}"#,
      #"{"tombstone":{"number":4,"parts":[{"step":\#(id(9)),"changes":[0]}],"fingerprints":[]}}"#,
    ].joined(separator: "\n")
  }

  private static func pieceBytes(holding lines: Bytes) throws -> Bytes {
    var builder = PieceBuilder()
    builder.add(line: lines)
    try builder.add(before: (Digest(of: versions[0]), versions[0]), after: (Digest(of: versions[1]), versions[1]))
    return try builder.entry(options: options).content?.bytes() ?? []
  }

  private static func documentFiles(piece: Bytes) throws -> FileTree {
    var files = FileTree(over: nil, limits: options.limits)
    try files.write(FileContent(versions[1]), to: "B.md")
    try files.write(FileContent(piece), to: ".scrap-history/a.steps")
    return files
  }
}
