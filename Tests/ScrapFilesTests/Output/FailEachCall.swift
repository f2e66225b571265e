import CSystem
import Synchronization

/// Runs `work` once for each system call that it makes, failing that call, and then unharmed. Returns the calls' names.
///
/// With `isFatal`, all later calls fail too, which leaves on disk what a kill would.
@discardableResult
func failEachCall(isFatal: Bool = false, _ work: () throws -> Void, check: (_ didSucceed: Bool) throws -> Void) throws
  -> [String]
{
  for victim in 0... {
    let calls = Mutex<[String]>([])
    let interceptor: @Sendable (SystemCall) -> Int32? = { call in
      calls.withLock { calls in
        calls.append(call.name)
        return calls.count == victim + 1 || isFatal && calls.count > victim ? ENOSPC : nil
      }
    }
    let result = Result { try SystemCall.$interceptor.withValue(interceptor, operation: work) }
    if case .failure(let error) = result { #expect((error as? ScrapError)?.systemCode == ENOSPC, "\(error)") }
    try check((try? result.get()) != nil)
    if calls.withLock({ $0.count }) <= victim { return calls.withLock { $0 } }
  }
  return []
}

extension SystemCall {
  var name: String { String("\(self)".prefix { $0 != "(" }) }
}
