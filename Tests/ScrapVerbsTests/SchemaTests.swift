import Testing

@testable import ScrapCLI
@testable import ScrapVerbs

/// The examples are words, so this suite borrows the command line's parser.
@Suite struct SchemaTests {
  /// The schema as a client reads it.
  private struct Schema: Decodable {
    let type: String
    let description: String?
    let properties: [String: Schema]?
    let required: [String]?
    let `enum`: [String]?
    let minimum: Int?
    let maximum: Int?
    let minItems: Int?

    func accepts(_ argument: JSONArgument) -> Bool {
      switch argument {
      case .flag: type == "boolean"
      case .text(let text): type == "string" && self.enum?.contains(text) != false
      case .number(let number): type == "integer" && number >= minimum ?? .min && number <= maximum ?? .max
      case .list(let elements): type == "array" && elements.count >= minItems ?? 0
      case .null, .other: false
      }
    }
  }

  @Test func everyExampleFitsItsSchema() throws {
    for (program, groups) in zip([Program.repl, .pkg], [VerbGroup.notebook, VerbGroup.documents]) {
      for verb in groups.flatMap(\.verbs) {
        let schema: Schema = try JSON.decode(Schema.self, from: JSON.encode(verb.inputSchema), file: verb.name)
        let object: [String: JSONArgument] = try example(of: verb, in: program)
        #expect(Set(schema.required ?? []).isSubset(of: object.keys), "\(verb.name)")
        for (key, argument) in object {
          #expect(schema.properties?[key]?.accepts(argument) == true, "\(verb.name) \(key)")
        }
        #expect(schema.properties?.values.allSatisfy { $0.description?.isEmpty == false } == true, "\(verb.name)")
        _ = try Input(object, for: verb)
      }
    }
  }

  @Test func onlyTheTwoWaysToNameANoteShareAKey() {
    for verb in (VerbGroup.notebook + VerbGroup.documents).flatMap(\.verbs) {
      let parameters: [AnyParameter] = verb.operands + verb.options + [verb.body].compactMap(\.self)
      let keys: [String] = parameters.filter { $0 !== AnyParameter.note }.map(\.key)
      #expect(Set(keys).count == keys.count && Set(parameters.map(\.name)).count == parameters.count, "\(verb.name)")
    }
  }

  @Test func aSchemaIsPlainJSONSchema() throws {
    let verb: Verb = try Program.repl.verb(named: "begin")
    #expect(
      String(utf8: try JSON.encode(verb.inputSchema))
        == #"{"additionalProperties":false,"properties":{"name":{"description":"The name that the step will have.","type":"string"}},"required":["name"],"type":"object"}"#
    )
  }

  private func example(of verb: Verb, in program: Program) throws -> [String: JSONArgument] {
    let line: Line = try #require(try Line("\(verb.name) \(verb.example)", in: program))
    var object: [String: JSONArgument] = [:]
    for parameter in verb.operands + verb.options where !parameter.isForDisplay {
      guard let words = line.arguments.words(of: parameter) else { continue }
      switch parameter.kind {
      case .flag: object[parameter.key] = .flag(true)
      case .text, .query: object[parameter.key] = .text(Word.join(words))
      case .list: object[parameter.key] = .list(words.map(\.text))
      case .number: object[parameter.key] = Int(Word.join(words)).map(JSONArgument.number) ?? .other
      }
    }
    return object
  }
}
