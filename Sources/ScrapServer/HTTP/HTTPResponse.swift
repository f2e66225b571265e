/// An answer. Unless its policy is replaced, nothing in it can run or load anything.
struct HTTPResponse: Sendable {
  private static let types: [String: String] = [
    "html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8",
    "json": "application/json", "txt": "text/plain; charset=utf-8", "woff2": "font/woff2", "svg": "image/svg+xml",
    "png": "image/png", "jpg": "image/jpeg", "jpeg": "image/jpeg", "gif": "image/gif", "webp": "image/webp",
    "avif": "image/avif", "bmp": "image/bmp", "ico": "image/x-icon", "mp3": "audio/mpeg", "m4a": "audio/mp4",
    "wav": "audio/wav", "ogg": "audio/ogg", "opus": "audio/ogg", "flac": "audio/flac", "mp4": "video/mp4",
    "webm": "video/webm", "mov": "video/quicktime", "ogv": "video/ogg",
  ]

  static let notFound = HTTPResponse(status: 404, text: "there is nothing here")

  var status: Int = 200
  var headers: [String: String] = [
    "Content-Security-Policy": "sandbox; default-src 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer", "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
  ]
  let body: Bytes

  /// `kind` is a file extension, in lower case.
  init(_ body: Bytes, kind: String) {
    self.body = body
    headers["Content-Type"] = Self.types[kind] ?? "application/octet-stream"
  }

  init(status: Int, text: String) {
    self.init(Bytes(text.utf8) + [10], kind: "txt")
    self.status = status
  }

  init(json value: some Encodable) throws { self.init(try JSON.encode(value), kind: "json") }

  /// A file of the user's. A picture or a recording may be shown, and all else is only ever downloaded.
  init(_ body: Bytes, named name: String) {
    let kind: String = TreePath(name).extension.lowercased()
    let isMedia: Bool = ["image/", "audio/", "video/"].contains { Self.types[kind]?.hasPrefix($0) == true }
    self.init(body, kind: isMedia ? kind : "")
    let encoded: String = name.percentEncoded { _ in true }
    headers["Content-Disposition"] =
      "\(isMedia && kind != "svg" ? "inline" : "attachment"); filename*=UTF-8''\(encoded)"
  }
}
