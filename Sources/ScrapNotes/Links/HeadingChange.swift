/// New words in a note's heading, which the links to that heading must follow.
struct HeadingChange {
  private let old: String
  private let new: String
  /// The keys of the note's other headings and of their fragments.
  private let others: Set<String>

  /// The change of the heading that a text starts with. `text` has the new one.
  init?(from old: String?, in text: NoteText) {
    guard let old, let new = text.heading, old != new else { return nil }
    var headings: [Bytes] = []
    var isInHeading: Bool = false
    // Of a note that nests too deeply, the headings before that are all that is known.
    try? Markdown.parse(text.bytes, from: text.frontMatter.bodyStart, file: "", limits: text.limits) { event in
      switch event {
      case .enterBlock(.heading):
        headings.append([])
        isInHeading = true
      case .leaveBlock: isInHeading = false
      case .text(let words) where isInHeading: headings[headings.count - 1] += words.bytes
      default: break
      }
    }
    self.old = old
    self.new = new
    others = Set(headings.dropFirst().map { String(utf8: $0) }.flatMap { [$0, Self.anchor(for: $0)] }.map(Self.key))
  }

  /// What a link says afterwards in place of `heading`, in the same manner, or `nil` if it means another heading.
  func respell(_ heading: String, isWiki: Bool) -> String? {
    if !isWiki, heading == Self.anchor(for: old) { return Self.anchor(for: new) }
    guard !mayMeanAnother(heading) else { return nil }
    // A wiki link may go on to a heading below, as in "Packing#Clothes".
    let whole: Bool = !isWiki || Self.key(heading) == Self.key(old)
    let first: Substring = whole ? heading[...] : heading.prefix { $0 != "#" }
    guard !first.isEmpty, first.first != "^", Self.key(String(first)) == Self.key(old), !mayMeanAnother(String(first))
    else { return nil }
    return (isWiki ? new.split { " #|[]^".contains($0) }.joined(separator: " ") : new) + heading[first.endIndex...]
  }

  /// Only the heading's very words are sure to mean it where another is spelled much like it.
  private func mayMeanAnother(_ heading: String) -> Bool {
    Folding.key(heading) != Folding.key(old) && others.contains(Self.key(heading))
  }

  /// The fragment that GitHub makes of a heading.
  private static func anchor(for heading: String) -> String {
    String(
      heading.lowercased().filter { $0.isLetter || $0.isNumber || " -_".contains($0) }.map { $0 == " " ? "-" : $0 })
  }

  /// A heading without its blanks, and without the marks that links leave out or put in their place.
  private static func key(_ heading: String) -> String { Folding.key(heading.filter { !" -#|^:[]\\".contains($0) }) }
}
