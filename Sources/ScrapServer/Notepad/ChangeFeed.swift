import Dispatch
import Synchronization

/// Tells pages that the document has changed. A page asks with the count that it knows, and waits for a higher one.
final class ChangeFeed: Sendable {
  private struct State {
    var count: Int = 0
    var waiting: [UUID: HTTPServer.Reply] = [:]
  }

  /// After this, a page is answered anyway. That frees the place of one that has been closed.
  private static let longestWait: DispatchTimeInterval = .seconds(25)

  private let state = Mutex(State())

  var count: Int { state.withLock(\.count) }

  func wait(after known: Int?, reply: @escaping HTTPServer.Reply) {
    let ticket = UUID()
    let isBehind: Bool = state.withLock { state in
      state.waiting[ticket] = reply
      return state.count != known
    }
    if isBehind { return answer(ticket) }
    DispatchQueue.global().asyncAfter(deadline: .now() + Self.longestWait) { self.answer(ticket) }
  }

  func announce() {
    let tickets: [UUID] = state.withLock { state in
      state.count += 1
      return Array(state.waiting.keys)
    }
    tickets.forEach(answer)
  }

  private func answer(_ ticket: UUID) {
    let reply: HTTPServer.Reply? = state.withLock { $0.waiting.removeValue(forKey: ticket) }
    reply?(HTTPResponse(Bytes(String(count).utf8), kind: "json"))
  }
}
