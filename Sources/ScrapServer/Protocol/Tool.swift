/// A verb as a model is offered it: some of its parameters, words of its own, and a bounded result.
struct Tool: Sendable {
  /// What a tool may do to the notes.
  enum Change { case none, adds, alters }

  private static let noteSummary: String = "The note's path, such as Trips/Packing.md, or its title."

  private let verb: Verb
  /// The only keys of the verb's input that a client can give. The others name authors, or files on this machine.
  private let required: [String]
  private let optional: [String]
  let description: String
  private let output: ToolOutput
  let change: Change

  /// Fails if the table has no such verb.
  init?(
    _ verb: Verb?, _ change: Change, needs required: [String] = [], takes optional: [String] = [],
    gives output: ToolOutput = .change, _ description: String
  ) {
    guard let verb else { return nil }
    self.verb = verb
    self.change = change
    self.required = required
    self.optional = optional
    self.output = output
    self.description = description
  }

  var name: String { verb.name }

  /// The tool's entry in `tools/list`.
  func definition() throws -> Wire {
    var properties: [String: Wire] = output.isPaged ? Paging.parameters : [:]
    let offered: [String: InputSchema.Property] = verb.inputSchema.properties
    for key in required + optional { properties[key] = try offered[key].map { try Wire(encoding: $0) } }
    properties["note"] = properties["note"]?.adding(["description": .text(Self.noteSummary)])
    return [
      "name": .text(name), "description": .text(description),
      "inputSchema": [
        "type": "object", "properties": .object(properties), "required": .array(required.map(Wire.text)),
        "additionalProperties": .flag(false),
      ],
      "outputSchema": output.schema,
      "annotations": [
        "readOnlyHint": .flag(change == .none), "destructiveHint": .flag(change == .alters),
        "idempotentHint": .flag(change == .none), "openWorldHint": .flag(false),
      ],
    ]
  }

  /// Runs the verb, and returns the structured result.
  func run(with arguments: [String: Wire], in context: Context) throws -> Wire {
    let keys: [String] = required + optional + (output.isPaged ? Paging.parameters.keys.sorted() : [])
    if let stray = arguments.keys.sorted().first(where: { !keys.contains($0) }) {
      let list: String = keys.isEmpty ? "none" : keys.joined(separator: ", ")
      throw UsageError("\(name) has no parameter \"\(stray)\"", hint: "it takes \(list)")
    }
    if let missing = required.first(where: { Wire.object(arguments)[$0] == nil }) {
      throw UsageError("\(name) needs \"\(missing)\"")
    }
    let paging = try Paging(.object(arguments))
    var given: [String: JSONArgument] = arguments.filter { Paging.parameters[$0.key] == nil }.mapValues(\.argument)
    // One row beyond the page shows whether another page follows.
    if let key = output.countKey { given[key] = .number(paging.offset + paging.limit + 1) }
    return try output.present(context.run(verb, Input(given, for: verb)), paging)
  }
}
