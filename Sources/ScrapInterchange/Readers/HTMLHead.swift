import HTMLBridge

/// The elements in which a page speaks of itself, as a browser finds them.
struct HTMLHead {
  /// Few heads are longer.
  static let longHead: Int = 64 << 10

  /// The text of the first title.
  private(set) var title: String?
  /// The `title`, `meta`, `link` and `base` elements, in order.
  private(set) var elements: [Markup.Element] = []

  /// Reads UTF-8. Of a page that the parser fails on, it reads an ever shorter start.
  init(utf8 bytes: Bytes) {
    var page: ArraySlice<UInt8> = bytes[...]
    while !page.isEmpty, !read(page) {
      // A page that is too slow to read is long, and one that crashes the parser need not be.
      let length: Int = page.count > Self.longHead ? Self.longHead : page.count * 3 / 4
      // A cut before a tag leaves no half of a title.
      page = page[..<(page.prefix(length).lastIndex(of: UInt8(ascii: "<")) ?? 0)]
    }
  }

  /// The character set that the first `<meta>` with a known one names.
  var charset: String? {
    let labels: [String] = elements.filter { $0.name == "meta" }.compactMap { meta in
      let isHeader: Bool = meta["http-equiv"]?.lowercased() == "content-type"
      return meta["charset"] ?? (isHeader ? meta["content"].flatMap(Charset.named(inContentType:)) : nil)
    }
    // What could be read as ASCII is not UTF-16.
    return labels.first(where: Charset.isKnown).map { $0.lowercased().hasPrefix("utf") ? "utf-8" : $0 }
  }

  private mutating func read(_ page: ArraySlice<UInt8>) -> Bool {
    withUnsafeMutablePointer(to: &self) { head in
      let handlers = scrap_html_handlers(
        context: head,
        element: { context, name, text in
          guard let head = context?.assumingMemoryBound(to: HTMLHead.self), let name, let text else { return }
          let element = Markup.Element(name: String(cString: name))
          if element.name == "title" && head.pointee.title == nil { head.pointee.title = String(cString: text) }
          head.pointee.elements.append(element)
        },
        attribute: { context, name, value in
          guard let head = context?.assumingMemoryBound(to: HTMLHead.self), let name, let value,
            let last = head.pointee.elements.indices.last
          else { return }
          head.pointee.elements[last].attributes[String(cString: name)] = String(cString: value)
        })
      return page.withUnsafeBytes {
        scrap_html_read_head($0.baseAddress?.assumingMemoryBound(to: CChar.self), $0.count, handlers)
      }
    }
  }
}
