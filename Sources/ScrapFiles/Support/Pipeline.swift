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
  @inlinable package func pipeline<Input: Sendable, Output: Sendable>(
    _ inputs: [Input], transform: @Sendable (Input) throws -> Output, consume: (Input, Output) throws -> Void
  ) throws {
    try pipeline(inputs, load: { $0 }, transform: transform, consume: consume)
  }

  /// The same with a stage before the transform. `load` and `consume` take turns, so they can share a database.
  @inlinable package func pipeline<Input: Sendable, Loaded, Output: Sendable>(
    _ inputs: [Input], load: (Input) throws -> Loaded, transform: @Sendable (Loaded) throws -> Output,
    consume: (Input, Output) throws -> Void
  ) throws {
    try pipeline(
      count: inputs.count, load: { try inputs[$0].map(load) }, transform: { try $0.map(transform) },
      consume: { run, outputs in for index in run { try consume(inputs[index], outputs[index - run.lowerBound]) } })
  }

  @usableFromInline func pipeline<Loaded, Output: Sendable>(
    count: Int, load: (Range<Int>) throws -> Loaded, transform: @Sendable (Loaded) throws -> Output,
    consume: (Range<Int>, Output) throws -> Void
  ) throws {
    let length: Int = min(1 + count / (8 * workerCount), 32)
    let runs: [Range<Int>] = stride(from: 0, to: count, by: length).map { ($0..<count).prefix(length) }
    let turn: Mutex<Void> = Mutex(())
    try withoutActuallyEscaping(load) { load in
      nonisolated(unsafe) let load: (Range<Int>) throws -> Loaded = load
      try pipeline(
        runs, makeState: {},
        transform: { run, _ in
          var loaded: Loaded?
          try turn.withLock { _ in loaded = try load(run) }
          return (run, try loaded.map(transform))
        },
        consume: { (run: Range<Int>, output: Output?) in
          try turn.withLock { _ in if let output { try consume(run, output) } }
        })
    }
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
