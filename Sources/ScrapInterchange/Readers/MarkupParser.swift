import CXML2

/// The one wrapper of libxml2.
///
/// It takes events only, and leaves out the handlers through which libxml2 would load a DTD or look up an entity. So
/// nothing is ever fetched or expanded, whatever the text declares.
final class MarkupParser {
  /// libxml2 searches all open elements at each end tag, so their number must be bounded.
  static let deepest: Int = 5000
  /// XML_PARSE_IGNORE_ENC, which has the same value for HTML: the text is UTF-8 by now, whatever it declares.
  private static let ignoresEncoding: Int32 = 1 << 21
  private static let setUp: Void = xmlInitParser()

  private var events: [Markup.Event] = []
  private var text: Bytes = []
  private var depth: Int = 0
  private var context: xmlParserCtxtPtr?

  /// The events of a text, or `nil` if it is nested too deeply or is XML that is not well-formed.
  static func events(in text: String, isHTML: Bool) -> [Markup.Event]? {
    setUp
    // Control characters end either parser, and mean nothing in a page.
    let bytes: [CChar] = text.utf8.compactMap {
      $0 >= 32 || $0.isSpace ? .init(truncatingIfNeeded: $0) : nil
    }
    guard !bytes.isEmpty else { return isHTML ? [] : nil }
    guard let count = Int32(exactly: bytes.count), let context = isHTML ? htmlNewParserCtxt() : xmlNewParserCtxt()
    else { return nil }
    defer { xmlFreeParserCtxt(context) }
    let parser: MarkupParser = MarkupParser()
    parser.context = context
    context.pointee.sax.pointee = handler
    context.pointee.userData = Unmanaged.passUnretained(parser).toOpaque()
    let options: Int32 = Int32(XML_PARSE_NONET.rawValue | XML_PARSE_HUGE.rawValue) | ignoresEncoding
    xmlFreeDoc((isHTML ? htmlCtxtReadMemory : xmlCtxtReadMemory)(context, bytes, count, nil, "UTF-8", options))
    parser.endText()
    return parser.depth <= deepest && (isHTML || context.pointee.wellFormed != 0) ? parser.events : nil
  }

  private static var handler: xmlSAXHandler {
    var handler: xmlSAXHandler = xmlSAXHandler()
    // The first version of the interface is the one that both parsers share. Without handlers, errors are silent.
    handler.initialized = 1
    handler.startElement = { MarkupParser.from($0)?.start($1, attributes: $2) }
    handler.endElement = { MarkupParser.from($0)?.end($1) }
    handler.characters = { MarkupParser.from($0)?.text += UnsafeBufferPointer(start: $1, count: Int($2)) }
    handler.ignorableWhitespace = handler.characters
    handler.cdataBlock = handler.characters
    // XHTML uses HTML's entities, which only its DTD would define.
    handler.reference = { parser, name in
      guard let entity = htmlEntityLookup(name), let scalar = Unicode.Scalar(entity.pointee.value) else { return }
      MarkupParser.from(parser)?.text += String(scalar).utf8
    }
    return handler
  }

  private static func from(_ pointer: UnsafeMutableRawPointer?) -> MarkupParser? {
    pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  private func start(_ name: UnsafePointer<xmlChar>?, attributes: UnsafeMutablePointer<UnsafePointer<xmlChar>?>?) {
    depth += 1
    guard depth <= Self.deepest, let name else { return xmlStopParser(context) }
    var element: Markup.Element = Markup.Element(name: String(cString: name).lowercased())
    var next: UnsafeMutablePointer<UnsafePointer<xmlChar>?>? = attributes
    while let pair = next, let key = pair[0] {
      // The XML parser leaves an ampersand escaped, for a later expansion of entities.
      let value: String = pair[1].map { String(cString: $0) } ?? ""
      element.attributes[String(cString: key).lowercased()] =
        context?.pointee.html == 0 ? value.replacingBytes("&#38;", with: "&") : value
      next = pair + 2
    }
    endText()
    events.append(.start(element))
  }

  private func end(_ name: UnsafePointer<xmlChar>?) {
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
