/// Runs the verbs of the command line for a page, each in a context of its own.
struct PageVerbs: Sendable {
  struct Call: Decodable {
    let verb: String
    let input: [String: JSONArgument]
    /// How many notes of a listing the page wants.
    var limit: Int?
  }

  /// Calls that make one step.
  struct Group: Decodable {
    let name: String
    let calls: [Call]
  }

  struct Outcome: Encodable {
    let value: Wrapped
    let warnings: [String]
    /// The note that the verb made, or where it left the one that it was about.
    let note: TreePath?
  }

  private final class Listener: Client {
    var warnings: [String] = []

    func warn(_ message: String) { warnings.append(message) }
  }

  /// Nothing here erases history, opens a group or an editor, or leaves the document.
  private static let offered: Set<String> = [
    "new", "today", "show", "rename", "move", "delete", "list", "search", "tags", "links", "backlinks", "tag", "untag",
    "pin", "unpin", "archive", "unarchive", "bookmark", "items", "add", "check", "uncheck", "reorder", "todo",
    "history", "diff", "blame", "revert", "restore",
  ]

  let document: Document
  let author: String?
  let options: Document.Options

  /// A search ranks this many more notes than the page shows, if there are so many.
  private static let furtherMatches: Int = 900

  func run(_ call: Call, mayWait: Bool) throws -> Outcome {
    let verbs: [Verb] = VerbGroup.notebook.flatMap(\.verbs)
    guard Self.offered.contains(call.verb), let verb = verbs.first(where: { $0.name == call.verb }),
      verb.waits == mayWait, !(verb.operands + verb.options).contains(where: { $0.subject == .file })
    else { throw UsageError("the notepad does not offer \"\(call.verb)\"") }
    let listener = Listener()
    let context = Context(client: listener, options: options, author: author)
    context.open(document)
    if case .text(let note) = call.input["note"] { context.state.openNote = TreePath(note) }
    if let limit = call.limit { context.enoughMatches = min(max(limit, 0), 1 << 30) + Self.furtherMatches }
    let result: any VerbResult = try context.run(verb, Input(call.input, for: verb))
    let listing: NoteListing? = call.limit.flatMap { NoteListing(result, limit: max($0, 0)) }
    return Outcome(
      value: listing.map { Wrapped(value: $0) } ?? Wrapped(value: result), warnings: listener.warnings,
      note: context.state.openNote)
  }

  /// Returns the step's label.
  func run(group: Group) throws -> [String: String?] {
    let step: Step? = try document.batch {
      try document.group(group.name) { for call in group.calls { _ = try run(call, mayWait: false) } }
    }
    return ["step": step?.label]
  }
}
