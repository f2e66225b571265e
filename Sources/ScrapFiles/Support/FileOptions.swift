/// Bounds on what is read, so that bad input is refused before it costs much memory or time.
public struct Limits: Hashable, Sendable {
  /// The most files and folders in one archive.
  public var entries: Int = 5_000_000
  /// The most components in one path.
  public var pathDepth: Int = 100
  /// The largest file, in bytes, that is read into memory whole. Streamed content has no limit.
  public var textSize: Int = 128 << 20
  /// The deepest nesting of JSON, YAML, XML or Markdown blocks.
  public var nesting: Int = 200

  /// Limits well above real use.
  public init() {}
}

/// How far a long piece of work has come.
public struct WorkProgress: Sendable {
  /// What is being done, such as "Packing".
  public let activity: String
  /// How much is done, in the same unit as ``total``.
  public let completed: Int
  /// How much there is to do.
  public let total: Int
}

/// How files are read and written.
public struct FileOptions: Sendable {
  /// Bounds on what is read.
  public var limits: Limits = Limits()
  /// The most threads to use, or `nil` for one per core. With 1, all work stays on the calling thread.
  public var threadCount: Int?
  /// How hard to compress an archive, from 0 (store) to 12.
  public var compressionLevel: Int = 6
  /// The code page, such as "cp932", of names in an archive that does not declare one.
  public var nameEncoding: String?
  /// The password with which an encrypted zip is read. Nothing is ever written encrypted, so such a zip is not saved to.
  public var password: String?
  /// Called now and then during long work, from any thread. Throwing cancels the work and leaves nothing behind.
  public var onProgress: (@Sendable (WorkProgress) throws -> Void)?
  /// Called with a description of another writer, before waiting for it to finish.
  public var onWait: (@Sendable (String) -> Void)?
  /// Is shown each file that goes into an archive in one piece, on any thread, so that it need not be read again.
  package var onArchiving: (@Sendable (TreePath, Bytes) -> Void)?
  /// Is given each large file that goes into a folder, with its digest, on any thread and for the same reason.
  package var onUnpacking: (@Sendable (TreePath, FileContent) -> Void)?

  /// The default options.
  public init() {}

  package func report(_ activity: String, _ completed: Int, of total: Int) throws {
    try onProgress?(WorkProgress(activity: activity, completed: completed, total: total))
  }
}
