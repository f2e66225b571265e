/// What a link names inside a document: a name or path, not yet resolved, and perhaps a heading.
package struct LinkAddress {
  /// Without percent-encoding. Empty for the note that holds the link.
  package var path: String
  package var heading: String?
  package var isWiki: Bool

  package init(_ link: WikiLink) { (path, heading, isWiki) = (link.target, link.heading, true) }

  /// Reads a destination. Returns `nil` for a URL, which has a scheme or starts with two slashes.
  package init?(_ destination: String, isWiki: Bool = false) {
    let bytes: ArraySlice<UInt8> = ArraySlice(destination.utf8)
    let scheme: ArraySlice<UInt8> = bytes.prefix { $0.isLetter || $0.isDigit || $0.isOne(of: "+-.") }
    let hasScheme: Bool = scheme.first?.isLetter == true && bytes[scheme.endIndex...].first == ":"
    guard isWiki || !(hasScheme || bytes.starts(with: "//".utf8)) else { return nil }
    let parts: [String] = bytes.split(maxSplits: 1, omittingEmptySubsequences: false) { $0 == "#" }
      .map { String(utf8: isWiki ? Bytes($0) : $0.percentDecoded) }
    (path, heading, self.isWiki) = (parts.first ?? "", parts.dropFirst().first, isWiki)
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
