import XMLBridge

/// The one wrapper of libxml2. It takes events only, so nothing is ever fetched or expanded, whatever the text declares.
final class MarkupParser {
  /// libxml2 searches all open elements at each end tag, so their number must be bounded.
  static let deepest: Int = 5000

  private let isHTML: Bool
  private var events: [Markup.Event] = []
  private var text: Bytes = []
  private var depth: Int = 0

  private init(isHTML: Bool) { self.isHTML = isHTML }

  /// The events of a text, or `nil` if it is nested too deeply or is XML that is not well-formed.
  static func events(in text: String, isHTML: Bool) -> [Markup.Event]? {
    // Control characters end either parser, and mean nothing in a page.
    let bytes: [CChar] = CharacterReferences.numbered(in: text).utf8.compactMap {
      $0 >= 32 || $0.isSpace ? .init(truncatingIfNeeded: $0) : nil
    }
    guard !bytes.isEmpty else { return isHTML ? [] : nil }
    guard let count = Int32(exactly: bytes.count) else { return nil }
    let parser = MarkupParser(isHTML: isHTML)
    let handlers = scrap_xml_handlers(
      context: Unmanaged.passUnretained(parser).toOpaque(),
      start: { MarkupParser.from($0)?.start($1, attributes: $2) ?? false },
      end: { MarkupParser.from($0)?.end($1) },
      text: { MarkupParser.from($0)?.text += UnsafeBufferPointer(start: $1, count: Int($2)) })
    let isSound: Bool = scrap_xml_parse(bytes, count, isHTML, handlers)
    parser.endText()
    return isSound && parser.depth <= deepest ? parser.events : nil
  }

  private static func from(_ pointer: UnsafeMutableRawPointer?) -> MarkupParser? {
    pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  /// Returns whether to go on.
  private func start(_ name: UnsafePointer<UInt8>?, attributes: UnsafeMutablePointer<UnsafePointer<UInt8>?>?) -> Bool {
    depth += 1
    guard depth <= Self.deepest, let name else { return false }
    var element = Markup.Element(name: String(cString: name).lowercased())
    var next: UnsafeMutablePointer<UnsafePointer<UInt8>?>? = attributes
    while let pair = next, let key = pair[0] {
      // The XML parser leaves an ampersand escaped, for a later expansion of entities.
      let value: String = pair[1].map { String(cString: $0) } ?? ""
      element.attributes[String(cString: key).lowercased()] =
        isHTML ? value : value.replacingBytes("&#38;", with: "&")
      next = pair + 2
    }
    endText()
    events.append(.start(element))
    return true
  }

  private func end(_ name: UnsafePointer<UInt8>?) {
    guard depth <= Self.deepest, let name else { return }
    depth -= 1
    endText()
    events.append(.end(String(cString: name).lowercased()))
  }

  private func endText() {
    if !text.isEmpty { events.append(.text(String(utf8: text))) }
    text.removeAll(keepingCapacity: true)
  }
}
