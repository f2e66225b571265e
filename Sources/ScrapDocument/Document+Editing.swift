extension Document {
  /// What the manifest says.
  public var manifest: Manifest { get throws { try withTransaction { try Manifest(in: $0.files, name: name) } } }

  /// Runs `body` on the files as they are, or as they were at a moment. No Scrap writer can change them meanwhile.
  ///
  /// A tree that outlives the call goes on showing that state, as far as history holds it. Content that was found
  /// before its file changed, and is read after, throws with the code `changedMeanwhile`.
  ///
  /// - Throws: `ScrapError` with the code `notFound` for a step or a mark that history lacks, and `invalid` for a
  ///   step that came by merge.
  public func read<Value>(at moment: Moment? = nil, _ body: (FileTree) throws -> Value) throws -> Value {
    try withTransaction { transaction in
      let files: FileTree = try transaction.files(at: moment)
      guard let directory = transaction.store.source as? DirectorySource else { return try body(files) }
      let snapshot = Snapshot(of: files, in: directory.root, document: self)
      let position: Position = try transaction.index.last() ?? .start
      defer { snapshot.release(at: position) }
      return try body(FileTree(over: snapshot, limits: files.limits))
    }
  }

  /// Performs a command as one step.
  ///
  /// - Returns: The step, or `nil` if the command changed nothing or a group is open.
  /// - Throws: What the command throws, or `ScrapError` with the code `invalid` if it would touch a reserved name or
  ///   break the manifest.
  @discardableResult
  public func perform(_ command: some Command) throws -> Step? { try perform(command, coalescing: nil) }

  /// Performs the edits that `body` makes as one step. Like a command, `body` may be run again.
  ///
  /// If `body` assigns another tree, that takes the place of all files but the manifest and hidden ones.
  ///
  /// - Returns: The step, or `nil` if nothing changed or a group is open.
  /// - Throws: As ``perform(_:)`` does.
  @discardableResult
  public func perform(_ name: String, _ body: (inout FileTree) throws -> Void) throws -> Step? {
    try perform(name, coalescing: nil, body)
  }

  /// Performs a command as one step of a run, all of which one undo takes back, also after a restart.
  ///
  /// ```swift
  /// for card in cards { try deck.perform(AddCard(card: card), coalescing: "pasting") }
  /// ```
  ///
  /// Each step is on disk at once. The run goes on for as long as commands come with the same key. Any other command,
  /// an undo or a redo ends it, and an outside edit does not.
  ///
  /// - Returns: The step, or `nil` if the command changed nothing or a group is open.
  /// - Throws: As ``perform(_:)`` does.
  @discardableResult
  public func perform(_ command: some Command, coalescing key: String?) throws -> Step? {
    try perform(command.name, coalescing: key, command.perform)
  }

  /// Performs the edits that `body` makes as one step of a run, as ``perform(_:coalescing:)`` does.
  @discardableResult
  public func perform(_ name: String, coalescing key: String?, _ body: (inout FileTree) throws -> Void) throws -> Step?
  {
    try withTransaction { try $0.perform(name, coalescing: key, body).step }
  }

  /// Brings the files of your own type of document up to a version of your schema, as one step.
  ///
  /// ```swift
  /// try deck.migrate(toSchemaVersion: 2) { old, files in
  ///   if old < 2 { try files.move("cards", to: "decks/main") }
  /// }
  /// ```
  ///
  /// `body` gets the document's version, and is not called if that is `version` already. The step also sets
  /// ``Manifest/schemaVersion``, so undoing it sets that back.
  ///
  /// - Returns: The step, or `nil` if there was nothing to migrate or a group is open.
  /// - Throws: What `body` throws, or `ScrapError` with the code `unsupported` if the document's version is higher.
  @discardableResult
  public func migrate(toSchemaVersion version: Int, _ body: (_ oldVersion: Int, inout FileTree) throws -> Void) throws
    -> Step?
  {
    try perform("Migrate to version \(version)") { files in
      let old = try Manifest(in: files, name: name)
      guard old.schemaVersion <= version else { throw ScrapError.newerSchema(name, old.schemaVersion, than: version) }
      guard old.schemaVersion < version else { return }
      let stored: Bytes = try files.bytes(at: Layout.manifest)
      try body(old.schemaVersion, &files)
      let present: Bytes = try files.entry(at: Layout.manifest) == nil ? stored : files.bytes(at: Layout.manifest)
      try files.write(FileContent(old.setting(schemaVersion: version, in: present)), to: Layout.manifest)
    }
  }

  /// Saves all the steps that `body` makes together: in an archive, with one rewrite. They stay separate steps.
  ///
  /// If `body` throws, the steps before that are saved. It may be run again, as a command may.
  public func batch<Value>(_ body: () throws -> Value) throws -> Value { try withTransaction { _ in try body() } }

  /// Runs `body`, which may use the document in any way, and returns how that would change the files. Nothing is saved.
  public func preview(_ body: () throws -> Void) throws -> [FileDifference] {
    struct Finished: Error { let differences: [FileDifference] }
    return try withTransaction { transaction in
      let workspace: Workspace = transaction.workspace
      do {
        return try transaction.atomically {
          let start: FileTree = workspace.files
          // A fresh layer gathers just what `body` would save.
          workspace.state.saved = FileTree(over: workspace.saved, limits: transaction.limits)
          try body()
          let edits: [FileEdit] = try workspace.hasOpenGroup ? workspace.edits(since: start) : workspace.files.edits()
          throw Finished(differences: try edits.map { try $0.loaded() }.differences)
        }
      } catch let finished as Finished {
        return finished.differences
      }
    }
  }
}
