/// The JSON Schema of a verb's input. Encode it to get the schema's JSON.
package struct InputSchema: Encodable, Sendable {
  package struct Property: Encodable, Sendable {
    package let type: String
    package let description: String
    package private(set) var `enum`: [String]?
    package private(set) var items: [String: String]?
    package private(set) var minItems: Int?
    package private(set) var minimum: Int?
    package private(set) var maximum: Int?

    fileprivate init(_ parameter: AnyParameter) {
      description = parameter.summary
      switch parameter.kind {
      case .flag:
        type = "boolean"
      case .text, .query:
        type = "string"
        if case .choice(let choices) = parameter.subject { self.enum = choices }
      case .list:
        type = "array"
        items = ["type": "string"]
        minItems = parameter.isRequired ? 1 : nil
      case .number:
        type = "integer"
        minimum = parameter.range.lowerBound
        maximum = parameter.range.upperBound == .max ? nil : parameter.range.upperBound
      }
    }
  }

  package let type: String = "object"
  package let properties: [String: Property]
  package let required: [String]
  package let additionalProperties: Bool = false
}

extension Verb {
  /// Built at each call, so that a program pays for it only if it asks.
  package var inputSchema: InputSchema {
    var properties: [String: InputSchema.Property] = [:]
    for parameter in keyedParameters { properties[parameter.key] = InputSchema.Property(parameter) }
    return InputSchema(properties: properties, required: requiredParameters.map(\.key))
  }
}
