/// What a verb may ask of whoever runs it. Only ``warn(_:)`` has no default; the defaults suit a client with no person.
package protocol Client: AnyObject {
  /// Whether a number picks a note from the last listing, and the start of a title names one.
  var allowsShorthand: Bool { get }

  /// Whether a path on this machine may stand for a file in the document.
  var sharesFileSystem: Bool { get }

  /// Takes a warning about the running verb.
  func warn(_ message: String)

  /// Takes a warning about the document. Later verbs will repeat it, and a person needs it only once.
  func warnOnce(_ message: String)

  /// Throws unless the client agrees to an erasure, which has not happened yet.
  func confirm(_ erasure: ErasureResult) throws

  /// Lets a person edit a file's bytes, with no lock held, and passes the outcome to `save`.
  ///
  /// `keep` gets each version that they save on the way.
  func edit<Saved>(_ bytes: Bytes, of path: TreePath, keep: (Bytes) throws -> Void, save: (Bytes) throws -> Saved)
    throws -> Saved

  /// Has `write` fill an empty file with an archive, and passes that on, as through a pipe.
  func sendArchive<Value>(_ write: (OpenFile) throws -> Value) throws -> Value

  /// The archive that the client has to give, as through a pipe.
  func receiveArchive() throws -> OpenFile

  /// Hears that a verb is about to wait for the network. It may come from any thread, but from one at a time.
  func willFetch(_ what: String, from url: String)

  /// Hears that a verb goes on after a fetch that failed or was interrupted.
  func didGiveUpFetch()
}

extension Client {
  package var allowsShorthand: Bool { false }

  package var sharesFileSystem: Bool { false }

  package func warnOnce(_ message: String) { warn(message) }

  package func confirm(_ erasure: ErasureResult) throws {
    throw ScrapError(.invalid, erasure.warning, hint: "set \"yes\" to go ahead")
  }

  package func edit<Saved>(
    _ bytes: Bytes, of path: TreePath, keep: (Bytes) throws -> Void, save: (Bytes) throws -> Saved
  ) throws -> Saved {
    throw ScrapError(.unsupported, "there is no editor to open \(path) in", hint: "\"write\" replaces a note's text")
  }

  package func sendArchive<Value>(_ write: (OpenFile) throws -> Value) throws -> Value { throw noPipe }

  package func receiveArchive() throws -> OpenFile { throw noPipe }

  private var noPipe: ScrapError {
    ScrapError(.unsupported, "there is no pipe for - to stand for", hint: "name a file")
  }

  package func willFetch(_ what: String, from url: String) {}

  package func didGiveUpFetch() {}
}
