import Synchronization

/// Gathers a document's new steps, from any thread, for as long as it lives.
package final class StepInbox {
  private final class Queue: Sendable { let steps = Mutex<[Step]>([]) }

  private let queue: Queue
  private let observation: Document.Observation

  package init(observing document: Document) throws {
    let queue = Queue()
    self.queue = queue
    observation = try document.observe { step in queue.steps.withLock { $0.append(step) } }
  }

  deinit { observation.cancel() }

  /// Returns the steps that have come since the last call.
  package func take() -> [Step] { queue.steps.withLock { exchange(&$0, with: []) } }

  package func discard(where isKnown: (Step) -> Bool) { queue.steps.withLock { $0.removeAll(where: isKnown) } }
}
