/// Decides which requests come from the user's own page.
///
/// There is no cookie, since a browser would send that to every port of this machine.
struct Gate: Sendable {
  /// The page sends it in a header.
  let secret: String = .random(byteCount: 24)
  /// It is part of the addresses of pictures and downloads, which can have no header. It allows only reading.
  let fileKey: String = .random(byteCount: 24)
  let host: String

  init(port: UInt16) { host = port == 80 ? "127.0.0.1" : "127.0.0.1:\(port)" }

  var origin: String { "http://\(host)" }

  /// Another name for this address may be an outsider's, and another port's page is somebody else's.
  func isFromHere(_ request: HTTPRequest) -> Bool {
    request.headers[.host] == host && (request.headers[.origin] ?? origin) == origin
  }

  func hasSecret(_ request: HTTPRequest) -> Bool { Self.isSame(request.headers[.authorization], "Bearer \(secret)") }

  func isFileKey(_ key: String?) -> Bool { Self.isSame(key, fileKey) }

  /// The time that it takes to compare digests tells nothing of the secret.
  private static func isSame(_ given: String?, _ secret: String) -> Bool {
    Digest(of: Bytes((given ?? "").utf8)) == Digest(of: Bytes(secret.utf8))
  }
}
