/// What a link names inside a document: a name or path, not yet resolved, and perhaps a heading.
package struct LinkAddress {
  /// Without percent-encoding or a query, and with slashes for backslashes. Empty for the note that holds the link.
  package var path: String
  package var heading: String?
  package var isWiki: Bool
  /// The path with its query and its backslashes, if it had either.
  private var written: String?

  package init(_ link: WikiLink) {
    self.init(path: link.target, written: link.target, heading: link.heading, isWiki: true)
  }

  init(fromTop path: String, heading: String?) {
    self.init(path: "/" + path, written: "/" + path, heading: heading, isWiki: true)
  }

  private init(path: String, written: String, heading: String?, isWiki: Bool) {
    self.path = String(utf8: path.utf8.map { $0 == "\\" ? UInt8(ascii: "/") : $0 })
    self.written = self.path.isIdentical(to: written) ? nil : written
    self.heading = heading
    self.isWiki = isWiki
  }

  /// Reads a destination. Returns `nil` for a URL, which has a scheme or starts with two slashes.
  package init?(_ destination: String, isWiki: Bool = false) {
    let bytes: ArraySlice<UInt8> = ArraySlice(destination.utf8)
    let scheme: ArraySlice<UInt8> = bytes.prefix { $0.isLetter || $0.isDigit || $0.isOne(of: "+-.") }
    let hasScheme: Bool = scheme.first?.isLetter == true && bytes[scheme.endIndex...].first == ":"
    guard isWiki || !(hasScheme || bytes.starts(with: "//".utf8)) else { return nil }
    let parts: [ArraySlice<UInt8>] = bytes.split(maxSplits: 1, omittingEmptySubsequences: false) { $0 == "#" }
    let name: ArraySlice<UInt8> = parts.first ?? []
    let file: ArraySlice<UInt8> = isWiki ? name : Self.withoutQuery(name)
    func text(_ part: ArraySlice<UInt8>) -> String { String(utf8: isWiki ? Bytes(part) : part.percentDecoded) }
    let canBeName: Bool = !text(name[file.endIndex...]).utf8.contains { $0 == "/" }
    self.init(
      path: text(file), written: text(canBeName ? name : file), heading: parts.dropFirst().first.map(text),
      isWiki: isWiki)
  }

  /// The address with its query or backslashes as part of a name. That is how wget saves "photo.jpg?w=800".
  var literal: LinkAddress? {
    guard let written else { return nil }
    var literal: LinkAddress = self
    literal.path = written
    literal.written = nil
    return literal
  }

  /// A path without a query such as "?raw=true" or "?2". Other question marks belong to the name, as in "Why?.md".
  static func withoutQuery(_ path: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    guard let mark = path.offset(of: "?") else { return path }
    let name: ArraySlice<UInt8> = path[..<mark]
    let query: ArraySlice<UInt8> = path[(mark + 1)...]
    let followsExtension: Bool = name.reversed().first { !$0.isLetter && !$0.isDigit } == "."
    return query.offset(of: "=") != nil || (followsExtension && !query.isEmpty && query.offset(of: ".") == nil)
      ? name : path
  }

  /// The destination of a Markdown link from a note to a file.
  package static func destination(of file: TreePath, from note: TreePath) -> String {
    percentEncoded(relativePath(to: file.components, from: note.parent))
  }

  static func relativePath(to components: [String], from folder: TreePath) -> String {
    let start: [String] = folder.components
    let shared: Int = zip(start, components.dropLast()).prefix { $0.isIdentical(to: $1) }.count
    return (Array(repeating: "..", count: start.count - shared) + components[shared...]).joined(separator: "/")
  }

  /// Encodes only what Markdown, HTML or a URL would misread, so that names stay legible.
  static func percentEncoded(_ path: String, keepingSpaces: Bool = false) -> String {
    path.percentEncoded {
      $0.isControl || $0.isOne(of: keepingSpaces ? "" : " ()") || $0.isOne(of: ##""#%&':<>?[\]`|"##)
    }
  }
}
