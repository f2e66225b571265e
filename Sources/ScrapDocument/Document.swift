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
///
/// Any call may throw a `ScrapError` with the code `system` if the disk fails, `damaged` or `unsupported` if the
/// document cannot be read, or `limitExceeded`. Each says what else it throws.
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
    /// Who makes the commands, undos and redos: a person or a program. Without one, a step names nobody.
    public var author: String?
    /// Whether a look at the files also copies the attachments that have no copy in the cache yet.
    package var copiesAttachments: Bool = true
    /// What has just been written at some paths. A look at their folders takes it on trust, and the next one checks it.
    package var justWritten: [TreePath: FileContent] = [:]
    /// The part of the document that may be seen and changed, if not all of it.
    package var confinement: Confinement?
    /// Called with whatever went wrong without stopping the work, such as a file that cannot be read.
    public var onWarning: (@Sendable (String) -> Void)?

    /// The default options.
    public init() {}
  }

  /// What messages call the document.
  package let name: String
  /// Its absolute path, unless it lives in memory.
  package let location: String?
  let store: any FileStore
  let options: Options
  let cache: Cache
  let observers = Observers()
  let worker = Worker()

  /// Guards all that follows, and the cache.
  let lock = RecursiveLock()
  var tracker: ChangeTracker?
  /// The transaction that is open on the thread which holds the lock.
  var transaction: Transaction?
  /// Each client's open groups, between transactions.
  var groups: [GroupOwner: [SuspendedGroup]] = [:]

  init(store: any FileStore, name: String, path: String?, options: Options) {
    self.store = store
    self.name = name
    self.options = options.cancellable
    location = path
    cache = Cache(folder: path == nil ? nil : options.cacheFolder, documentPath: path ?? "")
    tracker = options.followsChanges ? ChangeTracker() : nil
  }

  /// Refers to a document without reading it. Whatever is wrong with it shows at the first use.
  package convenience init(unopenedAt path: String, options: Options) throws {
    let store: any FileStore = try FileTree.store(at: path, options: options.cancellable.files)
    try self.init(store: store, name: path, path: Disk.resolve(path), options: options)
  }

  /// Opens the document at a path, in whichever form it is. If nothing is there, it makes an empty directory.
  ///
  /// With a `type`, a new document gets that type, and one of any other is refused.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if what is there is no document, and `unsupported` for another
  ///   type or a newer format.
  public convenience init(at path: String, type: String? = nil, options: Options = Options()) throws {
    if options.createsIfMissing, try Disk.status(of: path) == nil {
      let manifest = Manifest(title: Manifest.title(for: path), type: type ?? "document")
      do {
        try Self.create(at: path, manifest: manifest, options: options.files)
      } catch let error as ScrapError where error.code == .alreadyExists {}
    }
    try self.init(unopenedAt: path, options: options)
    let found: String = try withTransaction(\.manifest.type)
    if let type, type != found { throw ScrapError.otherType(path, found: found, wanted: type) }
  }

  /// Makes a document that lives in memory, with these files to begin with.
  public convenience init(inMemory files: FileTree, manifest: Manifest, options: Options = Options()) throws {
    var contents = FileTree()
    for file in try files.walk() { try contents.set(file.entry, at: file.path) }
    try manifest.write(to: &contents)
    let store = MemoryStore()
    try store.withLock { try $0.save(contents.edits()) }
    self.init(store: store, name: manifest.title, path: nil, options: options)
  }
}
