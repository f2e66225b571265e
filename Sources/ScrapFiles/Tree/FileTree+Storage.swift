extension FileTree {
  /// The directory or archive at a path. Which of the two it is depends on what is there, not on its name.
  public init(contentsOf path: String, options: FileOptions = FileOptions()) throws {
    let store: any FileStore = try Self.store(at: path, options: options)
    self.init(over: try store.withLock { $0.source }, limits: options.limits)
    self.store = store
  }

  /// Writes the changed files back to where the tree was read from: all of them or none, even in a crash.
  ///
  /// If another program has changed one of those files meanwhile, this throws and writes nothing. After any failure,
  /// read the tree again before the next attempt.
  public mutating func save() throws {
    guard let store else {
      throw ScrapError(.invalid, "a tree in memory has nowhere to be saved", hint: "use write(to:as:)")
    }
    let edits: [FileEdit] = try edits()
    if !edits.isEmpty { try store.withLock { try $0.save(edits) } }
    self = FileTree(over: try store.withLock { $0.source }, limits: limits)
    self.store = store
  }

  package static func store(at path: String, options: FileOptions) throws -> any FileStore {
    let resolved: String = try Disk.resolve(path)
    let status: FileStatus? = try Disk.status(of: resolved)
    if status?.isFolder == true { return DirectoryStore(root: resolved, options: options) }
    guard status?.isFile == true else { throw ScrapError(.invalid, "\(path) is neither a folder nor a file") }
    return ArchiveStore(path: resolved, options: options)
  }
}
