import CSystem
import HTTPBridge
import Synchronization

/// Listens on the loopback address. One thread reads and writes for all clients, and never waits for any of them.
final class HTTPServer: @unchecked Sendable {
  typealias Reply = @Sendable (HTTPResponse) -> Void
  /// Must not block, and must call the reply once, on any thread.
  typealias Handler = (HTTPRequest, @escaping Reply) -> Void

  static let mostBodyBytes: Int = 64 << 20
  /// Requests that have arrived and have no answer yet.
  private static let mostUnanswered: Int = 256
  private static let limits = scrap_http_limits(
    header_bytes: 32 << 10, body_bytes: mostBodyBytes, descriptors: 512, idle_seconds: 60)

  let port: UInt16
  private let server: OpaquePointer
  /// `nil` once the server is closed.
  private let unanswered = Mutex<Int?>(0)
  /// Only the serving thread touches it.
  private var handler: Handler?

  /// Port 0 stands for any free one.
  init(port: UInt16) throws {
    guard let server = scrap_http_listen(port, Self.limits) else {
      throw ScrapError(
        .system, "cannot listen on port \(port): \(String(cString: strerror(scrap_errno())))",
        hint: "without --port, a free one is taken")
    }
    self.server = server
    self.port = scrap_http_port(server)
  }

  /// Serves until the bell rings. Then `finish` may still answer, before the connections close.
  func run(until bell: Bell, handler: @escaping Handler, finish: () -> Void) {
    self.handler = handler
    scrap_http_run(
      server, bell.readEnd,
      { request, context in
        guard let request, let context else { return }
        Unmanaged<HTTPServer>.fromOpaque(context).takeUnretainedValue().receive(request)
      }, Unmanaged.passUnretained(self).toOpaque())
    self.handler = nil
    finish()
    unanswered.withLock { $0 = nil }
    scrap_http_close(server)
  }

  private func receive(_ pointer: OpaquePointer) {
    nonisolated(unsafe) let request: OpaquePointer = pointer
    let count: Int? = unanswered.withLock { count in
      count? += 1
      return count
    }
    guard let count, count <= Self.mostUnanswered else {
      return send(HTTPResponse(status: 503, text: "too many requests are waiting"), for: request)
    }
    let size: Int = scrap_http_body_size(request)
    let body = Bytes(unsafeUninitializedCapacity: size) { buffer, filled in
      scrap_http_take_body(request, buffer.baseAddress, size)
      filled = size
    }
    var headers: [HTTPRequest.Header: String] = [:]
    for header in HTTPRequest.Header.allCases {
      headers[header] = scrap_http_header(request, header.rawValue).map { String(cString: $0) }
    }
    let target: String = scrap_http_target(request).map { String(cString: $0) } ?? ""
    let read = HTTPRequest(isPost: scrap_http_is_post(request), target: target, headers: headers, body: body)
    handler?(read) { [self] in send($0, for: request) }
  }

  private func send(_ response: HTTPResponse, for request: OpaquePointer) {
    let headers: String = response.headers.map { "\($0.key)\0\($0.value)\0" }.joined()
    unanswered.withLock { count in
      guard count != nil else { return }
      count? -= 1
      scrap_http_reply(server, request, Int32(response.status), headers, response.body, response.body.count)
    }
  }
}
