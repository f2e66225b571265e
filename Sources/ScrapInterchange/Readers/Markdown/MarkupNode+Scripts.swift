// Raised and lowered text, for which Markdown has no marks.
extension MarkupNode {
  private static let scripts: [String: [Unicode.Scalar: Unicode.Scalar]] = [
    "sup": table("0123456789+-−=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", "®™°*†‡"),
    "sub": table("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", ""),
  ]

  /// "sup" or "sub", if the element raises or lowers its text.
  var script: String? {
    if name == "sup" || name == "sub" { return name }
    return name == "span" ? ["super": "sup", "sub": "sub"][css["vertical-align"] ?? ""] : nil
  }

  /// The tree with Unicode's own characters in each raised or lowered element, if all of its text has them.
  func withUnicodeScripts() -> MarkupNode {
    var node: MarkupNode = self
    node.children = children.map { $0.withUnicodeScripts() }
    guard let table = script.flatMap({ Self.scripts[$0] }), node.descendants(where: { $0.script != nil }).isEmpty,
      node.text.unicodeScalars.allSatisfy({ table[$0] != nil })
    else { return node }
    node.element.name = "font"
    return node.replacing(table)
  }

  private func replacing(_ table: [Unicode.Scalar: Unicode.Scalar]) -> MarkupNode {
    var node: MarkupNode = self
    node.ownText = String(String.UnicodeScalarView(ownText.unicodeScalars.map { table[$0] ?? $0 }))
    node.children = children.map { $0.replacing(table) }
    return node
  }

  /// `same` are the characters that mean the same on the line, besides white space.
  private static func table(_ plain: String, _ shifted: String, _ same: String) -> [Unicode.Scalar: Unicode.Scalar] {
    let kept: String = same + " \t\n\u{A0}"
    return Dictionary(uniqueKeysWithValues: zip((plain + kept).unicodeScalars, (shifted + kept).unicodeScalars))
  }
}
