/// A change to a text, counted in UTF-16 code units as JavaScript counts.
struct SpliceRecord: Codable {
  let from: Int
  let to: Int
  let text: String

  init(_ splice: Notebook.Draft.Splice) {
    from = splice.range.lowerBound
    to = splice.range.upperBound
    text = splice.replacement
  }

  func applied(to base: String) throws -> String {
    let units = [UInt16](base.utf16)
    guard from >= 0, from <= to, to <= units.count,
      let result = String(validating: units[..<from] + text.utf16 + units[to...], as: UTF16.self)
    else { throw UsageError("the change does not fit the text that it began from") }
    return result
  }
}

/// The notes that pages have open.
///
/// A page holds all that matters: its text, and the text that it began from. What is kept here only saves sending
/// those again, so a restart loses nothing.
struct OpenDrafts {
  struct Request: Decodable {
    /// The page's own name for the draft.
    let id: String
    let place: Notebook.Draft.Place
    /// The text that the typing began from: by the name that an answer gave it, or else whole. Neither opens the note.
    var version: String?
    var base: String?
    /// What was typed.
    var splice: SpliceRecord?
    /// Saves with the same key are one undo.
    var run: String?
    /// Whether the splice comes of the page's undo.
    var isUndo: Bool?
  }

  struct Answer: Encodable {
    let place: Notebook.Draft.Place
    /// What others have changed, from the end of the text to its start.
    let splices: [SpliceRecord]
    /// The names of the page's text without those splices, and with them.
    let typed: String
    let merged: String
    let keptBoth: Bool
    /// The id of the step that saved the splice.
    let step: String?
    /// The front matter, for a copy of a note that has gone.
    let head: String
  }

  private struct Entry {
    let id: String
    let draft: Notebook.Draft
    /// The texts that the page may go on from.
    var versions: [String: String]
  }

  private static let most: Int = 32

  private let notebook: Notebook
  /// The one that was used last comes last.
  private var entries: [Entry] = []

  init(in notebook: Notebook) { self.notebook = notebook }

  /// Saves what was typed, and says what else has changed. It answers `false` if it needs the whole base.
  mutating func exchange(_ request: Request) throws -> any Encodable {
    let known: Entry? = entries.first { $0.id == request.id }
    let base: String? = request.base ?? request.version.flatMap { known?.versions[$0] }
    if base == nil && request.version != nil { return false }
    let draft: Notebook.Draft = try known?.draft ?? notebook.draft(at: request.place)
    let typed: String = try request.splice?.applied(to: base ?? "") ?? base ?? ""
    var saved: Notebook.Draft.Saved?
    draft.resume(from: base ?? "", typed: typed)
    if request.splice == nil {
      try draft.refresh()
    } else {
      saved = try draft.save(coalescing: request.run, isUndo: request.isUndo == true)
    }
    let answer = Answer(
      place: draft.place, splices: draft.catchUp().map(SpliceRecord.init), typed: .random(byteCount: 8),
      merged: .random(byteCount: 8), keptBoth: saved?.keptBoth == true, step: saved?.step?.id.description,
      head: draft.head)
    let entry = Entry(id: request.id, draft: draft, versions: [answer.typed: typed, answer.merged: draft.text])
    entries = entries.filter { $0.id != request.id }.suffix(Self.most - 1) + [entry]
    return answer
  }
}
