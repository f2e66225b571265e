import Synchronization

/// Adds up the work of all threads, and reports it now and then, in order.
final class ProgressMeter: Sendable {
  /// What a file counts for besides its bytes, so that many small ones move the bar too.
  private static let fileWeight: Int = 4096
  private static let interval: Int = 1 << 20

  private let activity: String
  private let total: Int
  private let options: FileOptions
  private let counts: Mutex<(completed: Int, reported: Int)> = Mutex((0, 0))

  /// Starts work on files of these sizes.
  init(_ activity: String, sizes: some Collection<Int>, options: FileOptions) throws {
    self.activity = activity
    self.options = options
    total = sizes.clampedSum + sizes.count * Self.fileWeight
    try options.report(activity, 0, of: total)
  }

  /// Counts work that is done. Counting none still reports, which lets a long copy be cancelled.
  func advance(by bytes: Int, files: Int = 0) throws {
    guard options.onProgress != nil else { return }
    try counts.withLock { counts in
      let work: Int = bytes + files * Self.fileWeight
      counts.completed = min(counts.completed + work, total)
      guard work == 0 || counts.completed == total || counts.completed - counts.reported >= Self.interval else {
        return
      }
      counts.reported = counts.completed
      try options.report(activity, counts.completed, of: total)
    }
  }
}

extension Sequence<Int> {
  /// The sum of sizes that an archive merely claims, held well below where it would overflow.
  var clampedSum: Int { reduce(0) { Swift.min($0 + Swift.min($1, 1 << 61), 1 << 61) } }
}
