import ScrapVerbs
import Testing

/// A client with no terminal and no person, which calls verbs with JSON.
struct Caller {
  final class Listener: Client {
    var warnings: [String] = []

    func warn(_ message: String) { warnings.append(message) }
  }

  let listener = Listener()
  let context: Context
  private let verbs: [Verb]

  /// Without a document, it calls the verbs that take documents by their paths.
  init(_ document: Document?) throws {
    var options = Document.Options()
    options.cacheFolder = nil
    context = Context(client: listener, options: options)
    verbs = (document == nil ? VerbGroup.documents : VerbGroup.notebook).flatMap(\.verbs)
    if let document { try context.share(document) }
  }

  /// A document in memory with the notes Packing and Route.
  static func trip() throws -> Document {
    var files = FileTree()
    try files.write(FileContent("#trip [[Route]] ![](map.png)\n\n- [ ] passport\n- [x] socks\n".utf8), to: "Packing.md")
    try files.write(FileContent("By night train to Zürich\n".utf8), to: "Route.md")
    try files.write(FileContent([0xFF, 0, 1]), to: "map.png")
    return try Document(inMemory: files, manifest: Manifest(title: "Trip", type: Manifest.notebookType))
  }

  @discardableResult
  func run(_ name: String, _ json: String = "{}") throws -> any VerbResult {
    let verb: Verb = try #require(verbs.first { $0.name == name })
    let result: any VerbResult = try context.run(verb, Input(json: json.utf8, for: verb))
    // Every result is read back as a remote client would read it.
    let encoded: Bytes = try JSON.encode(result)
    let decoded: any VerbResult = try Self.decode(verb.resultType, from: encoded)
    #expect(try JSON.encode(decoded) == encoded, "\(name) \(json)")
    return decoded
  }

  func result<Value: VerbResult>(_ name: String, _ json: String = "{}") throws -> Value {
    try #require(try run(name, json) as? Value)
  }

  func failure(_ name: String, _ json: String = "{}") -> VerbFailure? {
    do { try run(name, json) } catch { return VerbFailure(error) }
    return nil
  }

  func text(of note: TreePath) throws -> String {
    String(utf8: try context.document.read { try $0.bytes(at: note) })
  }

  private static func decode<Value: VerbResult>(_ type: Value.Type, from bytes: Bytes) throws -> any VerbResult {
    try JSON.decode(type, from: bytes, file: "the result")
  }
}
