import CSystem
import Synchronization

/// Whether to try every combination and many more states, as `make test-faults` does.
let isThorough = ProcessInfo.processInfo.environment["SCRAP_THOROUGH"] != nil

/// A folder in which work can be failed, killed or cut off from power at any system call.
struct Faults {
  /// A state that a power cut may leave, and whether the work had returned by then.
  typealias Outcomes = (model: DiskModel, images: [(image: DiskModel.Image, wasReported: Bool)], flushCount: Int)

  let scratch: Scratch
  var hasHardLinks = true
  /// The folder that is modelled.
  var disk: String { scratch["disk"] }

  init() throws {
    scratch = try Scratch(prefersMemory: true)
    try Disk.makeFolder(disk)
  }

  func snapshot() throws -> DiskModel { try DiskModel(root: disk, pool: scratch["pool"]) }

  /// Runs `work` on this volume, with `decide` choosing the fate of each call by its number.
  func intercept(_ work: () throws -> Void, _ decide: @escaping (Int, SystemCall) throws -> Int32?) -> (
    result: Result<Void, any Error>, callCount: Int
  ) {
    let count = Atomic(0)
    // The interceptor is only ever called on this thread.
    nonisolated(unsafe) let decide = decide
    let interceptor: @Sendable (SystemCall) -> Int32? = { call in
      if case .hardLink = call, !hasHardLinks { return EPERM }
      do { return try decide(count.add(1, ordering: .relaxed).oldValue, call) } catch { Issue.record(error) }
      return nil
    }
    let result = Result { try SystemCall.$interceptor.withValue(interceptor, operation: work) }
    return (result, count.load(ordering: .relaxed))
  }

  /// Fails one call. With `isFatal` all later calls fail too, which leaves on disk what a kill would.
  ///
  /// Returns whether the work succeeded all the same, or `nil` if it makes fewer calls than that.
  func fail(call victim: Int, isFatal: Bool, in work: () throws -> Void) throws -> Bool? {
    let run = intercept(work) { number, _ in number == victim || isFatal && number > victim ? ENOSPC : nil }
    guard run.callCount > victim else { return try run.result.map { nil }.get() }
    guard case .failure(let error) = run.result else { return true }
    #expect((error as? ScrapError)?.systemCode == ENOSPC, "\(error)")
    #expect(!"\(error)".contains(Journal.prefix) || "\(error)".contains("interrupted"))
    return false
  }

  /// The states that a power cut during or right after `work` may leave, were one of its flushes dropped or none.
  func cutPower(droppingFlush dropped: Int? = nil, limit: Int = isThorough ? 32 : 8, during work: () throws -> Void)
    throws -> Outcomes
  {
    var (model, random, flushCount) = (try snapshot(), SeededGenerator(seed: 4), 0)
    var (order, wasReported): ([DiskModel.Image], [DiskModel.Image: Bool]) = ([], [:])
    func gather(isReported: Bool) {
      for image in model.images(limit: limit, using: &random)
      where wasReported.updateValue(isReported, forKey: image) == nil { order.append(image) }
    }
    try intercept(work) { _, call in
      try model.observe(nil)
      switch call {
      case .flush, .flushVolume:
        // Only a flush rules a state out, so those of the moments since the last one are all still possible.
        gather(isReported: false)
        flushCount += 1
        if flushCount - 1 == dropped { return nil }
      default:
        break
      }
      try model.observe(call)
      return nil
    }.result.get()
    try model.observe(nil)
    gather(isReported: true)
    return (model, order.map { ($0, wasReported[$0] == true) }, flushCount)
  }

  /// The hidden files and folders of unfinished work.
  func litter() throws -> [String] {
    let names = try Disk.names(in: disk)
    return (names + names.flatMap { (try? Disk.names(in: "\(disk)/\($0)")) ?? [] }).filter {
      $0.hasPrefix(Journal.prefix) || $0.hasSuffix(".scrap-part") || $0.hasSuffix(".scrap-old")
    }
  }
}

/// Prints how much a thorough run tried.
func tally(_ count: Int, _ what: String) {
  if isThorough { print("tried \(count) \(what)") }
}
