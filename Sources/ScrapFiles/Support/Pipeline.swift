import Dispatch
import Synchronization

extension FileOptions {
  /// Transforms the inputs on all workers, and passes the outputs to `consume` in order and one at a time.
  ///
  /// Only a few outputs per worker wait for their turn, which bounds memory. Each worker has a state of its own. The
  /// first error stops the rest.
  func pipeline<Input: Sendable, Output: Sendable, State>(
    _ inputs: [Input], makeState: @Sendable () -> State, transform: @Sendable (Input, State) throws -> Output,
    consume: (Output) throws -> Void
  ) throws {
    let queue: OrderedQueue<Output> = OrderedQueue(count: inputs.count, window: workerCount + 6)
    try withoutActuallyEscaping(consume) { consume in
      // The queue lets only one worker consume at a time.
      nonisolated(unsafe) let consume: (Output) throws -> Void = consume
      onEachWorker(limit: inputs.count) {
        let state: State = makeState()
        while let index = queue.claim() {
          queue.deliver(Result { try transform(inputs[index], state) }, at: index, to: consume)
        }
      }
      try queue.finish()
    }
  }

  /// The same for many small inputs, which the workers take a run at a time. `consume` may be called on any thread.
  package func pipeline<Input: Sendable, Output: Sendable>(
    _ inputs: [Input], transform: @Sendable (Input) throws -> Output, consume: (Input, Output) throws -> Void
  ) throws {
    let length: Int = min(1 + inputs.count / (4 * workerCount), 32)
    var consumed: Int = 0
    try pipeline(
      Array(stride(from: 0, to: inputs.count, by: length)), makeState: {},
      transform: { start, _ in try inputs[start...].prefix(length).map(transform) },
      consume: { (outputs: [Output]) in
        for (input, output) in zip(inputs[consumed...], outputs) { try consume(input, output) }
        consumed += outputs.count
      })
  }
}

/// Hands out numbered work, and puts the results back in order.
private final class OrderedQueue<Output: Sendable>: Sendable {
  private struct State {
    var claimed: Int = 0
    var consumed: Int = 0
    var waiting: [Int: Result<Output, any Error>] = [:]
    var failure: (any Error)?
  }

  private let count: Int
  private let state: Mutex<State> = Mutex(State())
  private let room: DispatchSemaphore = DispatchSemaphore(value: 0)

  init(count: Int, window: Int) {
    self.count = count
    for _ in 0..<min(window, count + 1) { room.signal() }
  }

  /// The next index, once there is room for its result, or `nil` when no work is left.
  func claim() -> Int? {
    room.wait()
    let index: Int? = state.withLock { state in
      guard state.failure == nil, state.claimed < count else { return nil }
      state.claimed += 1
      return state.claimed - 1
    }
    if index == nil { room.signal() }
    return index
  }

  /// Leaves a result, and consumes all whose turn has come. The next turn starts only when the last is over.
  func deliver(_ result: Result<Output, any Error>, at index: Int, to consume: (Output) throws -> Void) {
    var next: Result<Output, any Error>? = state.withLock { state in
      state.waiting[index] = result
      return state.waiting.removeValue(forKey: state.consumed)
    }
    while let result = next {
      do {
        try consume(result.get())
        next = state.withLock { state in
          state.consumed += 1
          return state.waiting.removeValue(forKey: state.consumed)
        }
      } catch {
        state.withLock { $0.failure = error }
        next = nil
      }
      room.signal()
    }
  }

  func finish() throws { if let failure = state.withLock({ $0.failure }) { throw failure } }
}

extension ArraySlice {
  /// The elements in runs that each weigh about `limit`, or that hold one heavier element alone.
  func batches(ofWeight limit: Int, weight: (Element) -> Int) -> [ArraySlice<Element>] {
    var batches: [ArraySlice<Element>] = []
    var start: Int = startIndex
    var room: Int = limit
    for index in indices {
      let weight: Int = Swift.min(weight(self[index]), limit)
      if weight > room {
        batches.append(self[start..<index])
        start = index
        room = limit
      }
      room -= weight
    }
    return isEmpty ? [] : batches + [self[start...]]
  }
}
