import Dispatch
import Synchronization

/// Runs a document's asynchronous calls, in the order in which they were made, where they may block.
final class Worker: Sendable {
  private final class Job: Sendable {
    let isCancelled: Atomic<Bool> = Atomic(false)
  }

  @TaskLocal private static var job: Job?
  private let made: Mutex<DispatchQueue?> = Mutex(nil)

  var queue: DispatchQueue {
    made.withLock { queue in
      let known: DispatchQueue = queue ?? DispatchQueue(label: "org.scrap.document")
      queue = known
      return known
    }
  }

  /// Throws if this thread is working for a task that has been cancelled.
  static func checkCancellation() throws {
    if job?.isCancelled.load(ordering: .relaxed) == true { throw CancellationError() }
  }

  func run<Value: Sendable>(
    isolation: isolated (any Actor)?, _ body: @escaping @Sendable () throws -> Value
  ) async throws -> Value {
    let job = Job()
    let client: GroupOwner = .current
    let author: String? = Document.actingAuthor
    return try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        queue.async {
          let result = Result {
            try Self.$job.withValue(job) {
              try Self.checkCancellation()
              return try GroupOwner.$acting.withValue(client) { try Document.withAuthor(author, body) }
            }
          }
          continuation.resume(with: result)
        }
      }
    } onCancel: {
      job.isCancelled.store(true, ordering: .relaxed)
    }
  }
}

extension Document.Options {
  /// The same options, with which long work and waiting for a lock end when their task is cancelled.
  /// A watcher's work is not reported, since nobody is waiting for it.
  var cancellable: Document.Options {
    var options: Document.Options = self
    options.files.onProgress = { [report = files.onProgress] progress in
      try Worker.checkCancellation()
      if !Document.Watcher.isAtWork { try report?(progress) }
    }
    options.files.onWait = { [report = files.onWait] in if !Document.Watcher.isAtWork { report?($0) } }
    return options
  }
}
