/// One thing that people can type. Parsing, help, completion, the man pages and the reference all come from these.
struct Verb: Sendable {
  /// What a verb does to the document, which gives it `--at` or `--dry-run`.
  enum Effect { case reads, writes, other }

  /// What a verb needs before it can run.
  enum Need {
    /// It works even while the document cannot be opened.
    case nothing
    /// A missing document is an error, since it is most likely a slip of the fingers.
    case document
    /// The verb makes sense in an empty document, so a missing one is made.
    case documentOrNew
  }

  let name: String
  let operands: [Operand]
  let summary: String
  var details: String?
  private let ownOptions: [Option]
  /// What follows the verb's name in an example.
  let example: String
  let effect: Effect
  let needs: Need
  /// Whether the verb may wait for a person or the network. If not, it runs with the document locked.
  let waits: Bool
  let run: @Sendable (Arguments, Shell) throws -> Report

  init(
    _ name: String, _ operands: Operand..., summary: String, details: String? = nil, options: [Option] = [],
    example: String = "", effect: Effect = .other, needs: Need = .document, waits: Bool = false,
    run: @escaping @Sendable (Arguments, Shell) throws -> Report
  ) {
    (self.name, self.operands, self.summary, self.details, ownOptions) = (name, operands, summary, details, options)
    (self.example, self.effect, self.needs, self.waits, self.run) = (example, effect, needs, waits, run)
  }

  var options: [Option] { ownOptions + (effect == .reads ? [.at] : effect == .writes ? [.dryRun] : []) }

  var explanation: String { [summary, details].compactMap(\.self).joined(separator: " ") }

  var synopsis: String { ([name] + operands.map(\.synopsis)).joined(separator: " ") }
}

/// A program's verbs, under the headings that help shows.
struct Program: Sendable {
  static let version: String = "1.0.0"

  let name: String
  let summary: String
  /// A paragraph for the manual.
  let details: String
  /// The ways to call it, each with what it does.
  let usages: [(call: String, meaning: String)]
  let groups: [(title: String, verbs: [Verb])]

  /// Whether its commands follow a document's name, or are typed at a prompt.
  var hasPrompt: Bool = false

  var verbs: [Verb] { groups.flatMap(\.verbs) }

  func verb(named name: String) throws -> Verb {
    if let verb = groups.lazy.flatMap(\.verbs).first(where: { $0.name == name }) { return verb }
    throw UsageError.noSuchVerb(name, in: self)
  }
}
