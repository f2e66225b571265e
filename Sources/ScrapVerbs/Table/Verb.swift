/// One thing that a client can ask for: a row of data, and a handler that returns a value.
///
/// Parsing, help, completion, the manuals and the schema all come from the row. ``Context/run(_:_:)`` runs it.
package struct Verb: Sendable {
  /// What a verb does to the document, which gives it `--at`, or `--by` and `--dry-run`.
  package enum Effect: Sendable { case reads, writes, other }

  /// What a verb needs before it can run.
  package enum Need: Sendable {
    /// It works even while the document cannot be opened.
    case nothing
    /// A missing document is an error, since it is most likely a slip of the fingers.
    case document
    /// The verb makes sense in an empty document, so a missing one is made.
    case documentOrNew
  }

  package let name: String
  package let operands: [AnyParameter]
  /// The text that may follow the command, if that is not the value of an operand.
  package let body: AnyParameter?
  package let summary: String
  package let details: String?
  /// What follows the verb's name in an example.
  package let example: String
  package let effect: Effect
  package let needs: Need
  /// Whether the verb may wait for a person or the network. If not, it runs with the document locked.
  package let waits: Bool
  /// The type of all its results, with which they can be decoded.
  package let resultType: any VerbResult.Type
  let handler: @Sendable (Input, Context) throws -> any VerbResult
  private let ownOptions: [AnyParameter]

  package init<Value: VerbResult>(
    _ name: String, _ operands: AnyParameter..., body: AnyParameter? = nil, summary: String, details: String? = nil,
    options: [AnyParameter] = [], example: String = "", effect: Effect = .other, needs: Need = .document,
    waits: Bool = false, handler: @escaping @Sendable (Input, Context) throws -> Value
  ) {
    self.name = name
    self.operands = operands
    self.body = body
    self.summary = summary
    self.details = details
    self.ownOptions = options
    self.example = example
    self.effect = effect
    self.needs = needs
    self.waits = waits
    self.resultType = Value.self
    self.handler = { try handler($0, $1) }
  }

  package var options: [AnyParameter] {
    switch effect {
    case .reads: ownOptions + [.at]
    case .writes: ownOptions + (hasOwn(.author) ? [] : [.author]) + [.dryRun]
    case .other: ownOptions
    }
  }

  /// Whether `--by` names the author of the verb's step, as opposed to choosing among steps.
  var takesAuthor: Bool { options.contains { $0 === AnyParameter.author } }

  private func hasOwn(_ option: AnyParameter) -> Bool { ownOptions.contains { $0.name == option.name } }

  package var explanation: String { [summary, details].compactMap(\.self).joined(separator: " ") }

  /// The parameters that a JSON object can give. Where words have two ways to give one key, the operand stands for both.
  var keyedParameters: [AnyParameter] {
    var keys: Set<String> = []
    let all: [AnyParameter] = operands + [body].compactMap(\.self) + options
    return all.filter { !$0.isForDisplay && keys.insert($0.key).inserted }
  }

  /// The parameters that a JSON object must give.
  var requiredParameters: [AnyParameter] { operands.filter { $0.isRequired && !$0.readsBody } }
}
