import CSystem

/// A set of files with an undo history that is stored among them: in a directory, in an archive or in memory.
///
/// ```swift
/// let deck = try Document(at: "Spanish.scrap")
/// try deck.perform(AddCard(card: card))
/// try deck.undo()
/// ```
///
/// Each call locks the document, takes in what other programs did, and has its step on disk, whole, before it returns.
/// Between calls no lock is held, and there is nothing to save. Any number of threads and processes may share a
/// document.
public final class Document: @unchecked Sendable {
  /// How a document is opened.
  public struct Options: Sendable {
    /// How files are read and written.
    public var files: FileOptions = FileOptions()
    /// A folder for what this machine remembers of documents, or `nil` to keep that only while the document is open.
    ///
    /// With one, opening does not read the history again, and edits that other programs made in between are recorded
    /// with the text that they replaced.
    public var cacheFolder: String?
    /// Whether to follow changes as they happen, rather than look at every file when all must be up to date. This
    /// pays for a document that stays open.
    public var followsChanges: Bool = false
    /// Whether opening a path at which nothing is makes a document there, rather than throw.
    public var createsIfMissing: Bool = true
    /// Called with whatever went wrong without stopping the work, such as a file that cannot be read.
    public var onWarning: (@Sendable (String) -> Void)?

    /// The default options.
    public init() {}
  }

  /// Work is done again this often when another program or a bad cache gets in its way.
  private static let mostAttempts: Int = 6

  /// What messages call the document.
  package let name: String
  /// Its absolute path, unless it lives in memory.
  package let location: String?
  private let store: any FileStore
  private let options: Options
  private let cache: Cache
  private let watch: Watch?

  /// Guards all that follows, and the cache and the watch.
  let lock: RecursiveLock = RecursiveLock()
  private var session: Session?
  var groups: [SuspendedGroup] = []
  var observers: Observers = Observers()
  var isIdle: Bool { session == nil }

  init(store: any FileStore, name: String, path: String?, options: Options) {
    (self.store, self.name, self.options, location) = (store, name, options, path)
    cache = Cache(folder: path == nil ? nil : options.cacheFolder, documentPath: path ?? "")
    watch = options.followsChanges ? Watch() : nil
  }

  /// Refers to a document without reading it. Whatever is wrong with it shows at the first use.
  package convenience init(unopenedAt path: String, options: Options) throws {
    try self.init(
      store: FileTree.store(at: path, options: options.files), name: path, path: Disk.resolve(path), options: options)
  }

  /// Opens the document at a path, in whichever form it is. If nothing is there, it makes an empty directory.
  ///
  /// With a `type`, a new document gets that type, and one of any other is refused.
  public convenience init(at path: String, type: String? = nil, options: Options = Options()) throws {
    if options.createsIfMissing, try Disk.status(of: path) == nil {
      let manifest: Manifest = Manifest(title: Manifest.title(for: path), type: type ?? "document")
      do {
        try Self.create(at: path, manifest: manifest, options: options.files)
      } catch let error as ScrapError where error.code == .alreadyExists {}
    }
    try self.init(unopenedAt: path, options: options)
    let found: String = try withSession(\.manifest.type)
    if let type, type != found { throw ScrapError.otherType(path, found: found, wanted: type) }
  }

  /// Makes a document that lives in memory, with these files to begin with.
  public convenience init(inMemory files: FileTree, manifest: Manifest, options: Options = Options()) throws {
    var contents: FileTree = FileTree()
    for file in try files.walk() { try contents.set(file.entry, at: file.path) }
    try manifest.write(to: &contents)
    let store: MemoryStore = MemoryStore()
    try store.withLock { try $0.save(contents.edits()) }
    self.init(store: store, name: manifest.title, path: nil, options: options)
  }

  /// Makes a new document as ``create(at:as:manifest:files:options:)`` does, and opens it.
  ///
  /// It has looked at every file, so whatever another program does to one from now on can be taken back. With
  /// ``Options/cacheFolder`` that also holds while the document is closed.
  public convenience init(
    creatingAt path: String, as form: FileTree.Form = .directory, manifest: Manifest, files: FileTree = FileTree(),
    options: Options = Options()
  ) throws {
    try Self.create(at: path, as: form, manifest: manifest, files: files, options: options.files)
    try self.init(unopenedAt: path, options: options)
    try takeFirstLook()
  }

  /// Looks at every file of a document that has just been put at its path, whatever was there before.
  package func takeFirstLook() throws {
    try lock.withLock {
      cache.startAfresh()
      try refresh()
    }
  }

  /// Makes a new document with these files to begin with. A folder that exists already only gains the manifest.
  ///
  /// This knows of no cache. Use ``init(creatingAt:as:manifest:files:options:)`` to keep the files as they are now.
  public static func create(
    at path: String, as form: FileTree.Form = .directory, manifest: Manifest, files: FileTree = FileTree(),
    options: FileOptions = FileOptions()
  ) throws {
    guard form == .directory, let existing = try? Disk.resolve(path), try Disk.status(of: existing)?.isFolder == true
    else {
      var files: FileTree = files
      try manifest.write(to: &files)
      return try files.write(to: path, as: form, options: options)
    }
    var folder: FileTree = try FileTree(contentsOf: path, options: options)
    if try folder.entry(at: Layout.manifest) != nil {
      _ = try Manifest(in: folder, name: path)
      throw ScrapError(.alreadyExists, "\(path) is a Scrap document already")
    }
    try manifest.write(to: &folder)
    try folder.save()
  }

  /// Runs `body` with the document locked, and saves the steps that it recorded, even if it then throws.
  ///
  /// A nested call joins the session that is open. The outermost `body` may run more than once.
  package func withSession<Value>(_ body: (Session) throws -> Value) throws -> Value {
    var news: (() -> Void)?
    defer { news?() }
    return try lock.withLock {
      if let session { return try body(session) }
      var attempt: Int = 1
      var cacheFailures: Int = 0
      while true {
        do {
          return try store.withLock { try run(body, in: $0, news: &news) }.get()
        } catch let error as CacheError {
          guard attempt < Self.mostAttempts else { throw ScrapError.cacheFailed(error) }
          cacheFailures += 1
          cache.recover(from: error, failures: cacheFailures)
        } catch let error as ScrapError where error.code == .changedMeanwhile && attempt < Self.mostAttempts {
          usleep(UInt32(attempt) * 10_000)
        }
        attempt += 1
      }
    }
  }

  private func run<Value>(_ body: (Session) throws -> Value, in store: any LockedStore, news: inout (() -> Void)?)
    throws
    -> Result<Value, any Error>
  {
    let session: Session = try Session(store: store, name: name, cache: cache, watch: watch, options: options)
    var isCached: Bool = false
    defer {
      self.session = nil
      if !isCached {
        try? session.database.execute("ROLLBACK")
        watch?.reset()
      }
    }
    self.session = session
    try session.catchUp()
    try session.resume(groups)
    let result: Result<Value, any Error> = Result { try body(session) }
    if case .failure(let error) = result, Session.isWorthRetrying(error) {
      throw error
    }
    let open: [SuspendedGroup] = try session.suspendGroups()
    var informed: Observers = observers
    let notify: () -> Void = try informed.collect(from: session)
    isCached = try session.commit()
    groups = open
    if isCached || session.state.mustSave { (observers, news) = (informed, notify) }
    if session.state.mustWipeCache && (isCached || session.state.mustSave) {
      for file in cache.purge(documentID: session.manifest.id) {
        session.warn("\(file) may still hold what was forgotten, and cannot be removed; delete it yourself")
      }
    }
    return result
  }
}
