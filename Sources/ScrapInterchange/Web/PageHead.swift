/// What a page's tags say of it. Open Graph comes first, as it is written for previews, then Twitter's, then plain tags.
struct PageHead {
  /// The first value of each property. The page's own elements are under names in angle brackets.
  private var values: [String: String] = [:]
  private let url: String

  init(_ response: Response) {
    url = response.url
    var isInTitle: Bool = false
    var drawings: Int = 0
    // A page too deeply nested to read is still a page to bookmark.
    for event in (try? Markup.html(response.body, charset: response.charset, file: url)) ?? [] {
      switch event {
      case .start(let element):
        // A drawing has titles of its own.
        if element.name == "svg" { drawings += 1 }
        isInTitle = element.name == "title" && drawings == 0
        if element.name == "base" { keep(element["href"], as: "<base>") }
        if element.name == "link" && element["rel"] == "image_src" { keep(element["href"], as: "<link>") }
        guard element.name == "meta" else { continue }
        for case let name? in [element["property"], element["name"]] { keep(element["content"], as: name.lowercased()) }
      case .end(let name):
        if name == "svg" { drawings -= 1 }
        isInTitle = false
      case .text(let text):
        if isInTitle { keep(text.trimmed.nonEmpty, as: "<title>") }
      }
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
