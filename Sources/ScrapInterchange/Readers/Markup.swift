/// Reads HTML and XML as a flat list of events. Nothing that the text refers to is fetched.
enum Markup {
  /// A start tag. Its name and those of its attributes are in lower case.
  struct Element: Hashable, Sendable {
    var name: String
    var attributes: [String: String] = [:]

    /// An attribute's value without surrounding white space, or `nil` if nothing is left.
    subscript(attribute: String) -> String? { attributes[attribute]?.trimmed.nonEmpty }
  }

  /// One piece of a page. Ends that the page leaves out are supplied, and entities are resolved.
  enum Event: Hashable, Sendable {
    case start(Element)
    case end(String)
    case text(String)
  }

  /// Reads a page as tolerantly as a browser would. Only nesting thousands deep is refused.
  static func html(_ text: String, file: String) throws -> [Event] {
    guard let events = MarkupParser.events(in: text, isHTML: true) else {
      throw ScrapError.nestedTooDeeply(file)
    }
    return events
  }

  /// Reads XML. What is not well-formed is read as HTML, which saves its text.
  static func xml(_ text: String, file: String) throws -> [Event] {
    try MarkupParser.events(in: text.trimmed, isHTML: false) ?? html(text, file: file)
  }
}
