extension Disk {
  /// The path that a file URL names, without the slash that ends a folder's.
  package static func path(of url: URL) throws -> String {
    guard url.isFileURL, ["", "localhost"].contains(url.host()?.lowercased() ?? "") else {
      throw ScrapError(.invalid, "\(url.absoluteString) is not the URL of a file on this machine")
    }
    var path = Bytes(url.absoluteURL.path(percentEncoded: false).utf8)
    guard !path.isEmpty, !path.contains(0) else { throw ScrapError(.invalid, "\(url.absoluteString) names no file") }
    while path.count > 1, path.last == UInt8(ascii: "/") { path.removeLast() }
    return String(utf8: path)
  }
}
