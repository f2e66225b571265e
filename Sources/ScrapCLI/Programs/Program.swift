/// A program's verbs, under the headings that help shows.
struct Program: Sendable {
  static let version: String = "1.1.0"

  let name: String
  let summary: String
  /// A paragraph for the manual.
  let details: String
  /// The ways to call it, each with what it does.
  let usages: [(call: String, meaning: String)]
  let groups: [VerbGroup]

  /// Whether its commands follow a document's name, or are typed at a prompt.
  var hasPrompt: Bool = false

  var verbs: [Verb] { groups.flatMap(\.verbs) }

  func verb(named name: String) throws -> Verb {
    if let verb = groups.lazy.flatMap(\.verbs).first(where: { $0.name == name }) { return verb }
    throw UsageError.noSuchVerb(name, in: self)
  }
}
