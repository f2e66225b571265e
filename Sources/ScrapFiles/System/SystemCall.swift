import CSystem

/// A call that changes what is on disk. Every one passes through ``run(_:)``, where tests watch it or make it fail.
package enum SystemCall: Sendable {
  case create(String)
  case write(String, offset: Int, count: Int)
  case setAttributes(String)
  case flush(String)
  case flushVolume(String)
  case makeFolder(String)
  case makeLink(String, target: String)
  case hardLink(String, to: String)
  case rename(String, to: String)
  case removeFile(String)
  case removeFolder(String)

  /// Sees each call on this thread before it is made, and returns an `errno` to fail it with.
  @TaskLocal package static var interceptor: (@Sendable (SystemCall) -> Int32?)?

  /// Makes the call, again if a signal interrupts it, and throws if it returns a negative number.
  @discardableResult
  func run<Result: BinaryInteger>(_ call: () -> Result) throws -> Result {
    if let code = Self.interceptor?(self) { throw failure(code) }
    while true {
      let result: Result = call()
      if result >= 0 { return result }
      if scrap_errno() != EINTR { throw failure(scrap_errno()) }
    }
  }

  private func failure(_ code: Int32) -> ScrapError {
    switch self {
    case .create(let path), .makeFolder(let path), .makeLink(let path, _), .hardLink(_, let path):
      .system("create", path, code: code)
    case .write(let path, _, _), .setAttributes(let path), .flush(let path), .flushVolume(let path),
      .rename(_, let path):
      .system("write", path, code: code)
    case .removeFile(let path), .removeFolder(let path):
      .system("remove", path, code: code)
    }
  }
}
