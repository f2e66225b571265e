import CSystem
import Dispatch
import Synchronization

extension FileOptions {
  /// How many threads share parallel work.
  package var workerCount: Int { max(1, threadCount ?? Self.processorCount) }

  private static let processorCount: Int = sysconf(Int32(_SC_NPROCESSORS_ONLN))

  /// Runs `body` once on each of up to `limit` threads, of which the calling thread is one.
  package func onEachWorker(limit: Int = .max, _ body: @Sendable () -> Void) {
    let count: Int = min(workerCount, limit)
    if count <= 1 { return body() }
    DispatchQueue.concurrentPerform(iterations: count) { _ in body() }
  }

  /// Transforms the inputs, up to `width` at a time however few cores there are, for work that mostly waits.
  package func overlappingMap<Input: Sendable, Output: Sendable>(
    _ inputs: [Input], width: Int, _ transform: @escaping @Sendable (Input) -> Output
  ) -> [Output] {
    guard threadCount != 1, inputs.count > 1 else { return inputs.map(transform) }
    let next: Atomic<Int> = Atomic(0)
    let results: Mutex<[Output?]> = Mutex(Array(repeating: nil, count: inputs.count))
    let group = DispatchGroup()
    let work: @Sendable () -> Void = {
      while case let index = next.add(1, ordering: .relaxed).oldValue, index < inputs.count {
        let output: Output = transform(inputs[index])
        results.withLock { $0[index] = .some(output) }
      }
    }
    // A queue of its own gets a thread of its own, where the shared ones have one for each core.
    for _ in 1..<max(min(width, inputs.count), 1) {
      DispatchQueue(label: "scrap.overlapping").async(group: group, execute: work)
    }
    work()
    group.wait()
    return results.withLock { $0.compactMap(\.self) }
  }

  /// Transforms the inputs on all workers, keeping their order. The first error stops the rest.
  package func parallelMap<Input: Sendable, Output: Sendable>(
    _ inputs: [Input], _ transform: @Sendable (Input) throws -> Output
  ) throws -> [Output] {
    let hasFailed: Atomic<Bool> = Atomic(false)
    let results: [Result<Output, any Error>?] = mapOnWorkers(inputs) { input in
      guard !hasFailed.load(ordering: .relaxed) else { return nil }
      let result: Result<Output, any Error> = Result { try transform(input) }
      if case .failure = result { hasFailed.store(true, ordering: .relaxed) }
      return result
    }
    return try results.compactMap { try $0?.get() }
  }

  /// The same for a transform that cannot fail.
  package func mapOnWorkers<Input: Sendable, Output: Sendable>(
    _ inputs: [Input], _ transform: @Sendable (Input) -> Output
  ) -> [Output] {
    let next: Atomic<Int> = Atomic(0)
    let results: Mutex<[Output?]> = Mutex(Array(repeating: nil, count: inputs.count))
    onEachWorker(limit: inputs.count) {
      while case let index = next.add(1, ordering: .relaxed).oldValue, index < inputs.count {
        let output: Output = transform(inputs[index])
        results.withLock { $0[index] = .some(output) }
      }
    }
    return results.withLock { $0.compactMap(\.self) }
  }
}
