import Dispatch

/// Whoever is using a document. An open group belongs to the one that opened it.
package enum GroupOwner: Hashable, Sendable {
  /// The main thread, queue and actor, which run one thing at a time for the person at the screen.
  case main
  case task(Int)
  case thread(UInt)
  /// One of the users of a server.
  case named(String)

  /// Stands in for the caller, for work that is done on another's behalf.
  @TaskLocal package static var acting: GroupOwner?

  private static let mainQueue: DispatchSpecificKey<Bool> = {
    let key = DispatchSpecificKey<Bool>()
    DispatchQueue.main.setSpecific(key: key, value: true)
    return key
  }()

  static var current: GroupOwner {
    if let acting { return acting }
    if DispatchQueue.getSpecific(key: mainQueue) == true { return .main }
    return withUnsafeCurrentTask { $0.map { .task($0.hashValue) } } ?? .thread(StoreLock.thread)
  }
}
