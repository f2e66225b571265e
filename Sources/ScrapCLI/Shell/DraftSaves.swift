/// Finds the saves that an editor makes of one file, each once it has been still for a moment.
struct DraftSaves {
  private static let pause: Duration = .milliseconds(500)

  private let path: String
  private var identity: UInt64?
  /// When the file last changed, unless that version has been handed out.
  private var changed: ContinuousClock.Instant?

  init(at path: String) {
    self.path = path
    identity = (try? Disk.status(of: path))?.identity
  }

  /// The file's bytes, if it has come to rest in a new state. Call it often.
  mutating func next() -> Bytes? {
    let now: UInt64? = (try? Disk.status(of: path))?.identity
    if exchange(&identity, with: now) != now { changed = .now }
    guard let since = changed, .now >= since + Self.pause, let bytes = try? FileContent(contentsOf: path).bytes(),
      (try? Disk.status(of: path))?.identity == now
    else { return nil }
    changed = nil
    return bytes
  }
}
