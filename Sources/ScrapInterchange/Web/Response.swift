/// A server's last answer, after any redirects.
struct Response {
  private(set) var url: String
  private(set) var status: Int = 0
  private(set) var body: Bytes = []
  private var headers: [String: String] = [:]
  /// False if the body was cut short.
  var isWhole: Bool = true

  /// Reads what `curl --include --location` prints: the head of each answer, then the last one's body.
  ///
  /// The address is worked out from the redirects, because a `curl` that is stopped at the size limit cannot tell it.
  init?(_ output: Bytes, from address: String) {
    url = address
    var rest: ArraySlice<UInt8> = output[...]
    func nextLine() -> String? {
      guard let end = rest.firstIndex(of: 10) else { return nil }
      defer { rest = rest[(end + 1)...] }
      return String(utf8: rest[..<end]).trimmed
    }
    repeat {
      guard let code = nextLine()?.fields(separatedBy: " ").dropFirst().first.flatMap({ Int($0) }) else { return nil }
      status = code
      headers = [:]
      while let line = nextLine()?.nonEmpty?.utf8 {
        let name: Substring.UTF8View = line.prefix { $0 != UInt8(ascii: ":") }
        headers[String(utf8: name).lowercased()] = String(utf8: line.dropFirst(name.count + 1)).trimmed
      }
      if let next = redirect { url = WebAddress.resolve(next, against: url) ?? url }
    } while status < 200 || redirect != nil
    body = Bytes(rest)
  }

  /// The body as text. A byte order mark decides, else the header, else the page, else whether UTF-8 fits.
  var text: String {
    let stated: String? = headers["content-type"].flatMap(Charset.named(inContentType:))
    let charset: String? = stated.flatMap { Charset.isKnown($0) ? $0 : nil } ?? Charset.named(inPage: body)
    // A browser holds a page to its claim of UTF-8, so that one bad byte does not spoil every other letter.
    if ["utf-8", "utf8"].contains(charset), !Charset.isWide(body) {
      return String(utf8: body.dropFirst(body.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0))
    }
    // The limit may have cut a character in two.
    let end: Int? = isWhole || Charset.isWide(body) ? nil : body.lastIndex(of: UInt8(ascii: "<"))
    return Charset.decode(Bytes(body[..<(end ?? body.count)]), declared: charset)
  }

  var isHTML: Bool {
    guard let type = headers["content-type"]?.fields(separatedBy: ";").first?.lowercased() else {
      return Charset.decode(Bytes(body.prefix(1024))).trimmed.utf8.first == UInt8(ascii: "<")
    }
    return type == "text/html" || type == "application/xhtml+xml"
  }

  private var redirect: String? { (300..<400).contains(status) ? headers["location"]?.nonEmpty : nil }
}

/// Addresses that may be fetched.
enum WebAddress {
  /// Whether an address is http or https, and free of control characters.
  static func isValid(_ url: String) -> Bool {
    let start: Bytes = url.utf8.prefix(8).map(\.asciiLowercased)
    return (start.starts(with: "http://".utf8) || start.starts(with: "https://".utf8))
      && !url.utf8.contains(where: \.isControl)
  }

  /// Where a reference on the page at `base` leads, or `nil` if that may not be fetched.
  static func resolve(_ reference: String, against base: String) -> String? {
    if isValid(reference) { return reference }
    let resolved: String? = URL(string: base).flatMap { URL(string: reference, relativeTo: $0)?.absoluteString }
    return resolved.flatMap { isValid($0) ? $0 : nil }
  }
}
