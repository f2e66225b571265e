import Synchronization

/// Answers what the page posts. A call that fails is answered with its ``VerbFailure``.
final class PageCalls: Sendable {
  /// What a page needs to know first.
  struct About: Encodable, Sendable {
    /// Keeps apart what a browser stores for two documents.
    let id: String
    let title: String
    /// The address of the document's top folder.
    let files: String
    let archive: String
  }

  /// A question about one note. Each call reads what it needs.
  private struct Question: Decodable {
    let note: TreePath
    var text: String?
    /// Steps, by their labels.
    var first: String?
    var last: String?
    /// Steps, by their ids: the page's own typing, and those that it is done with.
    var own: [String]?
    var passed: [String]?
  }

  private struct Answer: Encodable {
    let result: any Encodable

    func encode(to encoder: any Encoder) throws { try ["result": Wrapped(value: result)].encode(to: encoder) }
  }

  private let notebook: Notebook
  private let about: About
  private let author: String?
  private let verbs: PageVerbs
  private let drafts: Mutex<OpenDrafts>
  private let directory: Mutex<NoteDirectory>
  private let feed: ChangeFeed

  init(_ notebook: Notebook, about: About, author: String?, options: Document.Options, feed: ChangeFeed) {
    self.notebook = notebook
    self.about = about
    self.author = author
    self.feed = feed
    verbs = PageVerbs(document: notebook.document, author: author, options: options)
    drafts = Mutex(OpenDrafts(in: notebook))
    directory = Mutex(NoteDirectory(of: notebook))
  }

  func response(to request: HTTPRequest) -> HTTPResponse {
    do {
      guard let result = try Document.withAuthor(author, { try result(of: request) }) else { return .notFound }
      return try HTTPResponse(json: Answer(result: result))
    } catch {
      return (try? HTTPResponse(json: ["error": VerbFailure(error)])) ?? HTTPResponse(status: 500, text: "\(error)")
    }
  }

  private func result(of request: HTTPRequest) throws -> (any Encodable)? {
    switch request.path.joined(separator: "/") {
    case "about": return about
    case "verb": return try verbs.run(request.decode(), mayWait: false)
    case "fetch": return try verbs.run(request.decode(), mayWait: true)
    case "group": return try verbs.run(group: request.decode())
    case "recent": return NoteListing(try notebook.recentNotes(limit: max(request.decode(Int.self), 0)))
    case "draft": return try drafts.withLock { try $0.exchange(request.decode()) }
    case "names": return try directory.withLock { try $0.names(like: request.decode(), asOf: feed.count) }
    case "pictures": return try directory.withLock { try $0.pictures(of: request.decode(), asOf: feed.count) }
    case "attach":
      let file = NewAttachment(name: request.query["name"] ?? "", content: FileContent(request.body))
      return try notebook.attach(file, forLinkIn: TreePath(request.query["note"] ?? ""))
    case "html":
      let question: Question = try request.decode()
      let resolver: LinkResolver = try directory.withLock { try $0.resolver(asOf: feed.count) }
      return try notebook.read { files in
        try ReadingView(
          of: files, resolver: resolver, attachmentFolder: TreePath(String(about.files.dropFirst().dropLast()))
        )
        .html(of: question.note)
      }
    case "version":
      let question: Question = try request.decode()
      let document: Document = notebook.document
      return try notebook.passages(
        of: question.note, from: document.step(labelled: question.first ?? ""),
        through: document.step(labelled: question.last ?? ""))
    case "earlier":
      let question: Question = try request.decode()
      let undo: EditorUndo? = try notebook.undoing(
        in: question.note, text: question.text ?? "", by: author, own: Set((question.own ?? []).map { Step.ID($0) }),
        passing: Set((question.passed ?? []).map { Step.ID($0) }))
      return Earlier(
        splices: undo?.splices.map(SpliceRecord.init) ?? [], name: undo?.name,
        passed: undo?.passed.map(\.description) ?? [])
    default: return nil
    }
  }
}

/// An undo for the page to make. It has no splices if history holds no more.
private struct Earlier: Encodable {
  let splices: [SpliceRecord]
  let name: String?
  let passed: [String]
}

/// Lets a value of any type be part of one that is encoded.
struct Wrapped: Encodable {
  let value: any Encodable

  func encode(to encoder: any Encoder) throws {
    var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
    try container.encode(value)
  }
}
