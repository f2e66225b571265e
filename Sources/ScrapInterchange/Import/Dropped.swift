/// The wording of the parts of a note that have no place in Markdown.
enum Dropped {
  static let colours: String = "colours"
  static let fonts: String = "fonts and sizes of text"
  static let underlining: String = "underlining"
  static let layout: String = "indentation, alignment and columns"
  static let pictureSizes: String = "sizes of pictures"
  static let drawings: String = "drawings in SVG"
  static let icons: String = "icons"
  static let formatting: String = "formatting"

  static func field(_ name: String) -> String { "the field \"\(name.singleSpaced.prefix(64))\"" }
}

extension Intake {
  /// Reports each key of an object that holds something and is not among `known`, in any letter case.
  mutating func drop(keysOf value: LooseJSON, otherThan known: [String], of name: String) {
    let known: Set<String> = Set(known.map { $0.lowercased() })
    let blanks: [LooseJSON] = [.null, .flag(false), .text(""), .array([]), .object([:])]
    let keys: [String] = value.members.filter { !known.contains($0.key.lowercased()) && !blanks.contains($0.value) }
      .map(\.key)
    drop(keys.map(Dropped.field), of: name)
  }

  /// Converts HTML to Markdown, and reports the formatting that is lost on the way.
  mutating func markdown(of html: MarkupNode, in name: String) -> String {
    drop(html.lostFormatting, of: name)
    return HTMLConverter.markdown(of: html)
  }
}

extension MarkupNode {
  private static let plainColours: Set<String> = [
    "inherit", "initial", "unset", "transparent", "black", "#000", "#000000", "rgb(0,0,0)", "rgba(0,0,0,0)", "white",
    "#fff", "#ffffff", "rgb(255,255,255)",
  ]

  /// The kinds of formatting inside that ``HTMLConverter`` does not carry over.
  var lostFormatting: Set<String> {
    if name == "svg" { return [Dropped.drawings] }
    // The look of code and formulas is the editor's, not the writer's.
    guard ownText.isEmpty, name != "pre", formula == nil, !HTMLConverter.unseen.contains(name) else { return [] }
    guard name == "img" || !children.isEmpty else { return [] }
    let css: [String: String] = css
    var lost: Set<String> = children.reduce(into: []) { $0.formUnion($1.lostFormatting) }
    let isHighlight: Bool = children.first?.name == "mark"
    let colours: [String?] = [
      css["color"], element["color"], element["bgcolor"], isHighlight ? nil : css["background-color"],
    ]
    let alignment: String = css["text-align"] ?? element["align"] ?? name
    let signs: [String: Bool] = [
      Dropped.colours: colours.contains {
        $0.map { !Self.plainColours.contains($0.lowercased().replacingBytes(" ", with: "")) } == true
      },
      Dropped.fonts: css["font-family"] ?? css["font-size"] ?? element["face"] != nil
        || name == "font" && element["size"] != nil,
      Dropped.underlining: name == "u" || name != "a" && css["text-decoration"]?.containsBytes("underline") == true,
      Dropped.layout: ["center", "right"].contains(alignment) || indent > 0 && !hasCheckbox,
      Dropped.pictureSizes: name == "img" && css["width"] ?? element["width"] ?? element["height"] != nil,
    ]
    lost.formUnion(signs.filter(\.value).keys)
    return lost
  }
}
