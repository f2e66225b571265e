/// What a step records besides its edits.
struct StepDetails {
  var target: Step.ID?
  var merged: [Step.ID] = []
  /// For each file that the step merges, by the path that it ends at, the other versions that it takes in.
  var joins: [TreePath: [FileChange.ID]] = [:]
  var isPresumed: Bool = false
  var copy: Digest?
}

extension Session {
  /// Runs `body` on the files, and records what it changed as a step, or adds it to the open group.
  @discardableResult
  package func perform(_ name: String, _ body: (inout FileTree) throws -> Void) throws -> Step? {
    try perform(name, edits: edits(madeBy: body))
  }

  /// What `body` would do to the files.
  func edits(madeBy body: (inout FileTree) throws -> Void) throws -> [FileEdit] {
    var work = FileTree(over: files, limits: limits)
    try body(&work)
    return try work.finish().map(Self.withKnownPermissions)
  }

  @discardableResult
  func perform(_ name: String, edits: [FileEdit], details: StepDetails = StepDetails()) throws -> Step? {
    latestEdits = edits
    guard !edits.isEmpty else { return nil }
    guard let innermost = state.groups.indices.last else {
      return try record(.command, name: name, edits: edits, details: details)
    }
    try check(edits)
    try state.groups[innermost].files.apply(edits)
    return nil
  }

  /// Applies edits to the files, after a step for whatever another program did to those files first.
  func record(_ kind: Step.Kind, name: String, edits: [FileEdit], details: StepDetails) throws -> Step {
    try check(edits)
    // Applying to a layer first finds the folders that the edits need, and any error, while nothing has changed.
    var work: FileTree = FileTree(over: state.saved, limits: limits)
    try work.apply(edits)
    let complete: [FileEdit] = try options.files.parallelMap(work.finish(), Self.load)
    try notice(complete.flatMap(\.paths) + details.joins.keys)
    let step: Step = try add(kind, name: name, time: Date(), edits: complete, details: details)
    try state.saved.apply(complete)
    state.mustSave = true
    return step
  }

  /// Adds a step to history, with the content that it needs.
  @discardableResult
  func add(_ kind: Step.Kind, name: String, time: Date, edits: [FileEdit], details: StepDetails) throws -> Step {
    var changes: [FileChange] = try edits.map(FileChange.init)
    var joins: [TreePath: [FileChange.ID]] = details.joins
    for index in changes.indices where !joins.isEmpty {
      changes[index].joins = changes[index].after.flatMap { joins.removeValue(forKey: $0.path) } ?? []
    }
    for (path, others) in joins.sorted(by: { $0.key < $1.key }) {
      guard let kept = try presentFile(at: path).map(FileVersion.init) else { continue }
      changes.append(FileChange(before: kept, after: kept))
      changes[changes.count - 1].joins = others
    }
    for place in changes.indices { changes[place].source = try changes[place].before.flatMap(index.latestReturn(to:)) }
    var step: Step = try index.makeStep(kind, name: name, time: time, changes: changes)
    step.target = details.target
    step.merged = details.merged
    step.isPresumed = details.isPresumed
    step.copy = details.copy
    try keepContent(of: edits)
    try append(Record(step))
    try index.addOwn(step)
    return step
  }

  func append(_ record: Record) throws {
    try state.builder.add(record)
    state.records.append(record)
  }

  /// Keeps both sides of a change to a text, and an attachment only when it is replaced or removed.
  func keepContent(of edits: [FileEdit]) throws {
    func side(_ file: PlacedEntry?) throws -> (digest: Digest, text: Bytes)? {
      guard let file, let content = file.entry.content, !file.entry.isMissingContent, let text = try file.text() else {
        return nil
      }
      return (try content.digest(), text)
    }
    var folders: [TreePath: UInt16] = [:]
    for file in edits.compactMap(\.after) where file.entry.isFolder { folders[file.path] = file.entry.permissions }
    /// A file's permissions, without those of people who may not enter its folders.
    func audience(of file: PlacedEntry) throws -> UInt16? {
      try file.path.ancestors.compactMap { try folders[$0] ?? state.saved.entry(at: $0)?.permissions }
        .filter { $0 & 0o011 != 0o011 }
        .reduce(file.entry.permissions) { ($0 ?? 0o644) & (0o700 | ($1 & 0o011) * 0o7) }
    }
    for edit in edits {
      for case let file? in [edit.before, edit.after] where file.entry.content != nil {
        state.builder.restrict(to: try audience(of: file))
      }
      if let before = edit.before, try edit.after?.entry.hasSameContent(as: before.entry) == true { continue }
      let before: (digest: Digest, text: Bytes)? = try side(edit.before)
      state.builder.add(before: before, after: try side(edit.after))
      if before == nil, let file = edit.before, let content = file.entry.content, !file.entry.isMissingContent {
        try state.history.keep(content, digest: content.digest(), permissions: audience(of: file))
      }
    }
  }

  /// A step's changes as edits, with content that is read from history when it is needed.
  func edits(of step: Step) throws -> [FileEdit] {
    // Texts can be found only in pieces.
    if try state.history.holders(of: step.id).isEmpty { try seal() }
    func entry(_ version: FileVersion?) throws -> PlacedEntry? {
      try version.map { try state.history.entry(for: $0, in: step.id) }
    }
    return try step.changes.filter { !$0.versions.isEmpty && !$0.isKept }.map {
      FileEdit(before: try entry($0.before), after: try entry($0.after))
    }
  }

  /// Reads both sides of an edit once: for the digest, and into memory if it is text.
  @Sendable static func load(_ edit: FileEdit) throws -> FileEdit {
    func loaded(_ file: PlacedEntry?, digest: Digest? = nil) throws -> PlacedEntry? {
      guard var file, var content = file.entry.content else { return file }
      if file.entry.isMissingContent { throw ScrapError.notInHistory(file.path) }
      let known: Digest? = digest ?? content.knownDigest
      if let text = try file.text() { content = FileContent(text) }
      content.knownDigest = try known ?? content.digest()
      file.entry.kind = .file(content)
      return file
    }
    let before: PlacedEntry? = try loaded(edit.before)
    let isUntouched: Bool = edit.after?.entry.stamp != nil && edit.after?.entry.stamp == edit.before?.entry.stamp
    return FileEdit(
      before: before, after: try loaded(edit.after, digest: isUntouched ? before?.entry.content?.knownDigest : nil))
  }

  /// A file that is replaced keeps its permissions unless new ones are given, and then undo needs to know the old ones.
  static func withKnownPermissions(_ edit: FileEdit) -> FileEdit {
    guard var before = edit.before, var after = edit.after, before.entry.content != nil, after.entry.content != nil
    else { return edit }
    after.entry.permissions = after.entry.permissions ?? before.entry.permissions
    if after.entry.permissions != nil { before.entry.permissions = before.entry.permissions ?? 0o644 }
    return FileEdit(before: before, after: after)
  }

  /// Throws if the edits would touch Scrap's own files, or leave the document without a sound manifest.
  private func check(_ edits: [FileEdit]) throws {
    for path in edits.flatMap(\.paths) { try Layout.checkEditable(path, limits: limits) }
    guard edits.contains(where: { $0.paths.contains(Layout.manifest) }) else { return }
    var result: FileTree = FileTree(over: files, limits: limits)
    try result.apply(edits)
    guard (try? Manifest(in: result, name: name))?.id == manifest.id else { throw ScrapError.manifestWouldBreak }
  }
}
