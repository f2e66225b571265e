/// A link as it stands in the text of a note or a canvas.
struct WrittenLink {
  enum Syntax: Equatable {
    /// `[text](destination)`, an autolink, or `[text][label]`, whose destination stands in a definition.
    case markdown
    /// `[label]: destination`
    case definition
    /// An attribute of an HTML tag, such as `src` or `href`.
    case html
    /// `[[target]]`
    case wiki
    /// A file on a canvas, which is named by its whole path.
    case card
  }

  /// What the link stands in, which says how a new name must be escaped.
  enum Quoting: Equatable {
    case none
    case yaml(FrontMatter.Scalar.Style)
    /// In the front matter, but in no scalar.
    case bareYAML
    case json
  }

  var syntax: Syntax
  var quoting: Quoting = .none
  var text: String
  var isEmbed: Bool = false
  /// A Markdown destination with its percent signs, a wiki link's target and heading, or a card's path.
  var destination: String
  var cardHeading: String?
  /// All of the link.
  var range: Range<Int>
  /// The text between a Markdown link's brackets.
  var textRange: Range<Int>?
  /// The destination without its heading, or `nil` if it cannot be rewritten here.
  var pathRange: Range<Int>?
  var headingRange: Range<Int>?

  var isWiki: Bool { syntax == .wiki || syntax == .card }

  /// What the link names in the document, or `nil` for a URL.
  var address: LinkAddress? {
    syntax == .card ? LinkAddress(fromTop: destination, heading: cardHeading) : LinkAddress(destination, isWiki: isWiki)
  }

  /// The part of ``pathRange`` that names a file, which leaves out a query unless that is in the file's name.
  func fileRange(in source: Bytes, isLiteral: Bool) -> Range<Int>? {
    pathRange.map { isWiki || isLiteral || address == nil ? $0 : LinkAddress.withoutQuery(source[$0]).indices }
  }

  /// The same link in a text that holds this one's, given where each offset lies in that.
  func placed(_ offset: (Int) -> Int) -> WrittenLink {
    func moved(_ range: Range<Int>) -> Range<Int> { offset(range.lowerBound)..<offset(range.upperBound) }
    var link: WrittenLink = self
    link.range = moved(range)
    link.textRange = textRange.map(moved)
    link.pathRange = pathRange.map(moved)
    link.headingRange = headingRange.map(moved)
    return link
  }

  /// What puts new text in parts of the link, so that what it stands in stays valid.
  func splices(replacing parts: [(range: Range<Int>, text: String)], in source: Bytes) throws -> [Splice] {
    let isAngled: Bool = pathRange.flatMap { source[safe: $0.lowerBound - 1] } == "<"
    let splices: [Splice] = try parts.map { range, text in
      guard isWiki else { return Splice(range, with: LinkAddress.percentEncoded(text, keepingSpaces: isAngled).utf8) }
      return switch quoting {
      case .none, .bareYAML: Splice(range, with: text.utf8)
      case .yaml(let style): Splice(range, with: YAML.escape(text, in: style).utf8)
      case .json: Splice(range, with: try JSON.encode(text).dropFirst().dropLast())
      }
    }
    guard quoting == .bareYAML, isWiki, !parts.allSatisfy({ YAML.keepsListIntact($0.text) }) else { return splices }
    let inside: [Splice] = splices.map {
      Splice($0.range.lowerBound - range.lowerBound..<$0.range.upperBound - range.lowerBound, with: $0.bytes)
    }
    let whole = String(utf8: Bytes(source[range]).applying(inside))
    return [Splice(range, with: YAML.scalar(whole, preferring: .doubleQuoted).utf8)]
  }
}

extension WrittenLink {
  init(_ link: WikiLink) {
    self.init(
      syntax: .wiki, text: link.label, isEmbed: link.isEmbed,
      destination: link.target + (link.heading.map { "#" + $0 } ?? ""), range: link.range, pathRange: link.targetRange,
      headingRange: link.headingRange)
  }
}
