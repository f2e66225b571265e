/// A link as it stands in a note's text.
struct WrittenLink {
  enum Syntax: Equatable {
    /// `[text](destination)`, an autolink, or `[text][label]`, whose destination stands in a definition.
    case markdown
    /// `[label]: destination`
    case definition
    /// An attribute of an HTML tag, such as `src` or `href`.
    case html
    /// `[[target]]`, with the style of the scalar that holds it if it is in the front matter.
    case wiki(FrontMatter.Scalar.Style?)
  }

  var syntax: Syntax
  var text: String
  var isEmbed: Bool = false
  /// A Markdown destination with its percent signs, or a wiki link's target and heading.
  var destination: String
  /// All of the link.
  var range: Range<Int>
  /// The text between a Markdown link's brackets.
  var textRange: Range<Int>?
  /// The destination without its heading, or `nil` if it cannot be rewritten here.
  var pathRange: Range<Int>?
  var headingRange: Range<Int>?

  var isWiki: Bool { if case .wiki = syntax { true } else { false } }

  /// What the link names in the document, or `nil` for a URL.
  var address: LinkAddress? { LinkAddress(destination, isWiki: isWiki) }

  /// The part of ``pathRange`` that names a file, which leaves out a query unless that is in the file's name.
  func fileRange(in source: Bytes, isLiteral: Bool) -> Range<Int>? {
    pathRange.map { isWiki || isLiteral || address == nil ? $0 : LinkAddress.withoutQuery(source[$0]).indices }
  }
}

extension WrittenLink {
  init(_ link: WikiLink, style: FrontMatter.Scalar.Style? = nil) {
    let target: String = YAML.unescape(link.target, in: style ?? .plain)
    self.init(
      syntax: .wiki(style), text: link.label, isEmbed: link.isEmbed,
      destination: target + (link.heading.map { "#" + $0 } ?? ""), range: link.range, pathRange: link.targetRange,
      headingRange: link.headingRange)
  }
}

extension NoteText {
  /// The links of the front matter's values and of the body.
  func links(_ outline: Outline) -> [WrittenLink] {
    frontMatter.entries.flatMap(\.value.scalars).flatMap { scalar in
      WikiLink.candidates(in: bytes, range: scalar.range).map { WrittenLink($0, style: scalar.style) }
    } + outline.links
  }

  /// What the note's links name in the document.
  package var linkAddresses: [LinkAddress] { links(outline()).compactMap(\.address) }

  /// Files that the front matter names without a wiki link, as in `cover: attachments/p.png`.
  ///
  /// Only the app that reads such a key knows what it means. So it keeps a file from being deleted, and no more.
  var mentions: [LinkAddress] {
    frontMatter.entries.flatMap(\.value.scalars).flatMap { scalar -> [LinkAddress] in
      let text = Bytes(scalar.text.utf8)
      guard text.contains(where: { $0.isOne(of: "./") }) else { return [] }
      if text.contains(where: { $0.isOne(of: "[<") }), case let links = Outline(of: scalar.text).links, !links.isEmpty {
        return links.compactMap(\.address)
      }
      // Addresses and times have colons.
      guard !text.contains(where: { $0 == ":" || $0.isLineEnd }) else { return [] }
      var literal: LinkAddress? = LinkAddress(scalar.text)
      literal?.path = scalar.text
      return [LinkAddress(scalar.text), literal].compactMap(\.self)
    }
  }
}
