/// A GET or a POST that has arrived in full.
struct HTTPRequest: Sendable {
  /// The headers that matter.
  enum Header: String, CaseIterable { case host, origin, authorization, range }

  let isPost: Bool
  /// The parts of the path, decoded.
  let path: [String]
  let query: [String: String]
  let headers: [Header: String]
  let body: Bytes

  init(isPost: Bool, target: String, headers: [Header: String], body: Bytes) {
    func decoded(_ part: ArraySlice<UInt8>) -> String { String(utf8: part.percentDecoded) }
    let bytes = Bytes(target.utf8)
    let path: ArraySlice<UInt8> = bytes.prefix { $0 != UInt8(ascii: "?") }
    let pairs: [(String, String)] = bytes[path.endIndex...].dropFirst().split(separator: UInt8(ascii: "&")).map {
      pair in
      let name: ArraySlice<UInt8> = pair.prefix { $0 != UInt8(ascii: "=") }
      return (decoded(name), decoded(pair[name.endIndex...].dropFirst()))
    }
    self.isPost = isPost
    self.path = path.split(separator: UInt8(ascii: "/")).map(decoded)
    query = Dictionary(pairs) { first, _ in first }
    self.headers = headers
    self.body = body
  }

  func decode<Value: Decodable>(_ type: Value.Type = Value.self) throws -> Value {
    try JSON.decode(type, from: body, file: "the request")
  }

  /// The part of a file that a player asks for, if it names a start within the file.
  func range(within size: Int) -> Range<Int>? {
    guard let header = headers[.range], header.hasPrefix("bytes=") else { return nil }
    let ends: [Int?] = header.dropFirst(6).split(separator: "-", omittingEmptySubsequences: false).map { Int($0) }
    guard ends.count == 2, let first = ends[0], case let last = min(ends[1] ?? size, size - 1), first <= last else {
      return nil
    }
    return first..<last + 1
  }
}
