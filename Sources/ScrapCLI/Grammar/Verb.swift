/// One thing that people can type. Parsing, help, completion, the man pages and the reference all come from these.
struct Verb: Sendable {
  /// What a verb does to the document, which gives it `--at` or `--dry-run`.
  enum Effect { case reads, writes, other }

  let name: String
  let operands: [Operand]
  let summary: String
  var details: String?
  private let ownOptions: [Option]
  /// What follows the verb's name in an example.
  let example: String
  let effect: Effect
  /// Whether the verb may wait for a person or the network. If not, it runs with the document locked.
  let waits: Bool
  let run: @Sendable (Arguments, Shell) throws -> Report

  init(
    _ name: String, _ operands: Operand..., summary: String, details: String? = nil, options: [Option] = [],
    example: String = "", effect: Effect = .other, waits: Bool = false,
    run: @escaping @Sendable (Arguments, Shell) throws -> Report
  ) {
    (self.name, self.operands, self.summary, self.details, ownOptions) = (name, operands, summary, details, options)
    (self.example, self.effect, self.waits, self.run) = (example, effect, waits, run)
  }

  /// Help and leaving work even while the document cannot be opened.
  var needsDocument: Bool { name != "help" && name != "quit" }

  var options: [Option] { ownOptions + (effect == .reads ? [.at] : effect == .writes ? [.dryRun] : []) }

  var synopsis: String { ([name] + operands.map(\.synopsis)).joined(separator: " ") }
}

/// What a word stands for, which tells completion what to offer.
enum Subject: Sendable {
  case note, tag, folder, attachment, file, verb, query, moment, other
  case choice([String])
}

/// A place for words after a verb.
struct Operand: Sendable {
  enum Count {
    case one, many
    /// All the remaining words. In a line, options end where these begin.
    case text
  }

  let name: String
  let subject: Subject
  var count: Count = .one
  var isRequired: Bool = true
  /// Whether "-" stands for the text of standard input, or of the lines that follow.
  var readsInput: Bool = false

  static func one(_ name: String, _ subject: Subject = .other) -> Operand { Operand(name: name, subject: subject) }
  static func many(_ name: String, _ subject: Subject = .other) -> Operand {
    Operand(name: name, subject: subject, count: .many)
  }
  static func text(_ name: String, _ subject: Subject = .other) -> Operand {
    Operand(name: name, subject: subject, count: .text)
  }

  /// A note's name, which needs no quotes.
  static let note: Operand = .many("NOTE", .note)
  static let query: Operand = .many("QUERY", .query)
  static let document: Operand = .one("DOC", .file)

  var optional: Operand {
    Operand(name: name, subject: subject, count: count, isRequired: false, readsInput: readsInput)
  }
  var orInput: Operand { Operand(name: name, subject: subject, count: count, isRequired: isRequired, readsInput: true) }

  var synopsis: String {
    let repeats: Bool = count == .many && ![Self.note.name, Self.query.name].contains(name)
    return (isRequired ? "" : "[") + name + (repeats ? "…" : "") + (isRequired ? "" : "]")
  }
}

/// A program's verbs, under the headings that help shows.
struct Program: Sendable {
  static let version: String = "1.0.0"

  let name: String
  let summary: String
  /// The ways to call it, each with what it does.
  let usages: [(call: String, meaning: String)]
  let groups: [(title: String, verbs: [Verb])]

  var verbs: [Verb] { groups.flatMap(\.verbs) }

  func verb(named name: String) throws -> Verb {
    if let verb = verbs.first(where: { $0.name == name }) { return verb }
    throw UsageError.noSuchVerb(name, in: self)
  }
}
