/// New words in a note's heading, which the links to that heading must follow.
struct HeadingChange {
  let old: String
  let new: String

  /// What a link says afterwards in place of `heading`, in the same manner, or `nil` if it means another heading.
  func respell(_ heading: String, isWiki: Bool) -> String? {
    if !isWiki, heading == Self.anchor(for: old) { return Self.anchor(for: new) }
    // A wiki link may go on to a heading below, as in "Packing#Clothes".
    let whole: Bool = !isWiki || Self.key(heading) == Self.key(old)
    let first: Substring = whole ? heading[...] : heading.prefix { $0 != "#" }
    guard !first.isEmpty, first.first != "^", Self.key(String(first)) == Self.key(old) else { return nil }
    return (isWiki ? new.split { " #|[]^".contains($0) }.joined(separator: " ") : new) + heading[first.endIndex...]
  }

  /// The fragment that GitHub makes of a heading.
  private static func anchor(for heading: String) -> String {
    String(
      heading.lowercased().filter { $0.isLetter || $0.isNumber || " -_".contains($0) }.map { $0 == " " ? "-" : $0 })
  }

  /// A heading without its blanks, and without the marks that links leave out or put in their place.
  private static func key(_ heading: String) -> String { Folding.key(heading.filter { !" -#|^:[]\\".contains($0) }) }
}
