/// What a page's tags say of it. Open Graph comes first, as it is written for previews, then Twitter's, then plain tags.
struct PageHead {
  /// The first value of each property. The page's own elements are under names in angle brackets.
  private var values: [String: String] = [:]
  private let url: String

  init(_ response: Response) {
    url = response.url
    // The parser would turn a control character into U+FFFD, which shows.
    let scalars: [Unicode.Scalar] = response.text.unicodeScalars.map {
      $0.value < 32 || (127..<160).contains($0.value) ? " " : $0
    }
    let head = HTMLHead(utf8: Bytes(String(String.UnicodeScalarView(scalars)).utf8))
    keep(head.title, as: "<title>")
    for element in head.elements {
      if element.name == "base" { keep(element["href"], as: "<base>") }
      if element.name == "link" && element["rel"] == "image_src" { keep(element["href"], as: "<link>") }
      guard element.name == "meta" else { continue }
      for case let name? in [element["property"], element["name"]] { keep(element["content"], as: name.lowercased()) }
    }
  }

  var title: String? { line(of: ["og:title", "twitter:title", "<title>"], length: 300) }

  var description: String? { line(of: ["og:description", "twitter:description", "description"], length: 1000) }

  var pictureURL: String? {
    let base: String = values["<base>"].flatMap { WebAddress.resolve($0, against: url) } ?? url
    return ["og:image", "og:image:secure_url", "og:image:url", "twitter:image", "twitter:image:src", "<link>"]
      .compactMap { values[$0].flatMap { WebAddress.resolve($0, against: base) } }.first
  }

  private mutating func keep(_ value: String?, as name: String) { values[name] = values[name] ?? value }

  /// The first of some properties that is there, on one line and without control characters.
  private func line(of names: [String], length: Int) -> String? {
    guard let text = names.compactMap({ values[$0] }).first else { return nil }
    let scalars: [Unicode.Scalar] = text.singleSpaced.unicodeScalars.prefix(length).map {
      $0.properties.generalCategory == .control || $0 == "\u{2028}" || $0 == "\u{2029}" ? " " : $0
    }
    return String(String.UnicodeScalarView(scalars)).singleSpaced.nonEmpty
  }
}
