import Synchronization

/// Who wants to hear of a document's changes, how far they have been told, and what is waiting to be told.
final class Observers: Sendable {
  typealias Handler = @Sendable (Document.Change) -> Void

  /// A state of history, to compare a later one with.
  struct Place {
    let extent: StepIndex.Extent
    let marks: [Mark]

    init(in transaction: Transaction) throws {
      extent = try transaction.index.extent()
      marks = try transaction.recorder.history.marks() + transaction.recorder.state.records.compactMap(\.mark)
    }

    /// A time may come back from the index a little off.
    var markedSteps: [String: Position] { Dictionary(marks.map { ($0.name, $0.position) }) { _, later in later } }
  }

  struct News {
    let place: Place
    let change: Document.Change?
  }

  private struct State {
    var handlers: [String: Handler] = [:]
    var told: Place?
    var waiting: [(change: Document.Change, keys: [String])] = []
    var isDelivering: Bool = false
  }

  private let state: Mutex<State> = Mutex(State())

  func add(_ handler: @escaping Handler, as key: String, in transaction: Transaction) throws {
    let place = try Place(in: transaction)
    state.withLock { state in
      if state.handlers.keys.allSatisfy({ $0 == key }) { state.told = place }
      state.handlers[key] = handler
    }
  }

  func remove(_ key: String) { _ = state.withLock { $0.handlers.removeValue(forKey: key) } }

  /// What a transaction would have to tell, or `nil` if nobody is listening.
  func news(in transaction: Transaction) throws -> News? {
    guard let told = state.withLock({ $0.handlers.isEmpty ? nil : $0.told }) else { return nil }
    let now = try Place(in: transaction)
    let added: [Step] = try transaction.index.steps(since: told.extent, in: now.extent)
    let change = Document.Change(
      steps: added.filter { $0.kind != .outside || !$0.paths.isEmpty },
      changedMarks: now.markedSteps != told.markedSteps,
      removedSteps: transaction.recorder.hasForgotten || now.extent.count < told.extent.count + added.count)
    let isNews: Bool = !change.steps.isEmpty || change.changedMarks || change.removedSteps
    return News(place: now, change: isNews ? change : nil)
  }

  /// Call this once the transaction is saved, and before the next can begin, so that changes queue up in order.
  func enqueue(_ news: News) {
    state.withLock { state in
      state.told = news.place
      if let change = news.change { state.waiting.append((change, Array(state.handlers.keys))) }
    }
  }

  /// Tells what is waiting, unless a call further up or on another thread is doing that.
  func deliver() {
    guard state.withLock({ !$0.waiting.isEmpty && !exchange(&$0.isDelivering, with: true) }) else { return }
    while let (change, keys) = takeNext() {
      for key in keys { state.withLock { $0.handlers[key] }?(change) }
    }
  }

  private func takeNext() -> (change: Document.Change, keys: [String])? {
    state.withLock { state in
      state.isDelivering = !state.waiting.isEmpty
      return state.isDelivering ? state.waiting.removeFirst() : nil
    }
  }
}
