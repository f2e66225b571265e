import Foundation
import ScrapFiles
import Synchronization

/// A web server on a free port of 127.0.0.1 that gives set answers, and stops when this object goes.
package final class LoopbackServer: Sendable {
  /// The exact bytes of an answer.
  package struct Reply: Sendable {
    package var bytes: [UInt8]
    /// Whether the connection is then left open, as by a server that hangs.
    package var stalls = false

    package init(raw bytes: [UInt8], stalls: Bool = false) { (self.bytes, self.stalls) = (bytes, stalls) }

    package init(_ body: some Sequence<UInt8>, status: Int = 200, headers: [String] = ["Content-Type: text/html"]) {
      bytes =
        (["HTTP/1.1 \(status) Status", "Connection: close"] + headers + ["", ""]).joined(separator: "\r\n").utf8
        + Array(body)
    }

    package static func page(_ html: String) -> Reply { Reply(html.utf8) }

    package static func redirect(to location: String) -> Reply {
      Reply("Moved".utf8, status: 302, headers: ["Location: \(location)"])
    }
  }

  private final class State: Sendable {
    let requests = Mutex<[String]>([])
    let isStopped = Atomic(false)
  }

  /// The server's address, without a slash at the end.
  package let url: String
  private let state = State()

  /// The paths that were asked for, in order.
  package var requests: [String] { state.requests.withLock { $0 } }

  /// Serves replies by path, and 404 for any other.
  package init(_ replies: [String: Reply]) throws {
    #if canImport(Darwin)
      let listener = socket(AF_INET, SOCK_STREAM, 0)
    #else
      let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    #endif
    var (address, size) = (sockaddr_in(), socklen_t(MemoryLayout<sockaddr_in>.size))
    (address.sin_family, address.sin_addr.s_addr) = (sa_family_t(AF_INET), UInt32(0x7F00_0001).bigEndian)
    let isListening = withUnsafeMutablePointer(to: &address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(listener, $0, size) == 0 && listen(listener, 16) == 0 && getsockname(listener, $0, &size) == 0
      }
    }
    guard isListening else { throw ScrapError.system("listen on", "127.0.0.1") }
    url = "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))"
    Thread.detachNewThread { [state] in
      while Self.waitForInput(on: listener, state) {
        let connection = accept(listener, nil, nil)
        Thread.detachNewThread { Self.answer(connection, from: replies, state) }
      }
      close(listener)
    }
  }

  deinit { state.isStopped.store(true, ordering: .relaxed) }

  private static func waitForInput(on descriptor: Int32, _ state: State) -> Bool {
    var wait = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    while !state.isStopped.load(ordering: .relaxed) { if poll(&wait, 1, 50) > 0 { return true } }
    return false
  }

  private static func answer(_ connection: Int32, from replies: [String: Reply], _ state: State) {
    // Closing alone would not do, since a program that another test started may have inherited the socket.
    defer { _ = (shutdown(connection, Int32(SHUT_RDWR)), close(connection)) }
    var request = [UInt8](repeating: 0, count: 1 << 16)
    guard waitForInput(on: connection, state), recv(connection, &request, request.count, 0) > 0,
      let path = request.split(separator: 32).dropFirst().first.map({ String(utf8: $0) })
    else { return }
    state.requests.withLock { $0.append(path) }
    let reply = replies[path] ?? Reply("<title>Not found</title>".utf8, status: 404)
    send(connection, reply.bytes, reply.bytes.count, Int32(MSG_NOSIGNAL))
    if reply.stalls { _ = waitForInput(on: connection, state) }
  }
}
