/// What of an export's notes and attachments is fit to publish. The job hears of all that is not.
struct SiteSelection {
  let notes: [TreePath]
  let attachments: [TreePath]

  init(_ job: ExportJob) throws {
    let causes: [ScrapError?] = try job.options.parallelMap(job.notes) { note in
      (job.isWhole ? PrivateMatter.cause(for: note) : nil)
        ?? (try? job.files.content(at: note)).flatMap { PrivateMatter.mark(of: $0, at: note, limits: job.files.limits) }
    }
    notes = zip(job.notes, causes).filter { $1 == nil }.map(\.0)
    var withheld = Use()
    for case (let note, let cause?) in zip(job.notes, causes) {
      job.record(cause, about: note)
      withheld.hidden += (try? job.attachments(of: note)) ?? []
    }
    let offered: [TreePath] = try job.attachments()
    // Links tell what is wanted. Most sites hold nothing private, and need only the notes with comments read twice.
    let needsAll: Bool =
      !job.isWhole || !withheld.hidden.isEmpty || offered.contains { PrivateMatter.cause(for: $0) != nil }
    var uses: [Use] = try Self.uses(in: notes, of: job, onlyWithComments: !needsAll)
    if !needsAll, uses.contains(where: { !$0.hidden.isEmpty }) {
      uses = try Self.uses(in: notes, of: job, onlyWithComments: false)
    }
    let shown: Set<TreePath> = Set(uses.flatMap(\.shown))
    let hidden: Set<TreePath> = Set(uses.flatMap(\.hidden) + withheld.hidden)
    attachments = offered.filter { path in
      let unwanted: ScrapError? = hidden.contains(path) ? .onlyInComments : PrivateMatter.cause(for: path)
      guard let cause = (shown.contains(path) ? nil : unwanted) ?? Self.comments(in: path, of: job) else { return true }
      job.record(cause, about: path)
      return false
    }
  }

  /// The files that one note names within its comments, and outside them.
  private struct Use: Sendable {
    var hidden: [TreePath] = []
    var shown: [TreePath] = []
  }

  private static func uses(in notes: [TreePath], of job: ExportJob, onlyWithComments: Bool) throws -> [Use] {
    try job.options.parallelMap(notes) { note in
      // A note that cannot be read is reported when its page is made.
      guard let text = try? job.files.noteText(at: note), !onlyWithComments || NoteText.mayHoldComments(text.bytes)
      else { return Use() }
      let comments: NoteText.Comments = text.comments
      if comments.isUnclosed { job.record(.unclosedComment, about: note) }
      return Use(
        hidden: comments.hidden.compactMap { job.links.resolve($0, from: note) }.filter(Note.isAttachment),
        shown: comments.shown.compactMap { job.links.resolve($0, from: note) })
    }
  }

  /// An attachment goes out byte for byte or not at all.
  private static func comments(in path: TreePath, of job: ExportJob) -> ScrapError? {
    (try? job.files.content(at: path)).flatMap { PrivateMatter.comments(in: $0, at: path, limits: job.files.limits) }
  }
}
