/// The white space of a merged container.
struct JSONLayout {
  let leadingSpace: Text
  let trailingSpace: Text
  /// For a child that has no separator of its own that fits.
  private var usualSeparator: Text = []
  /// The versions of the container that are laid out as the result is: base, ours and theirs.
  private let fits: [Bool]

  init(base: JSONValue?, ours: JSONValue, theirs: JSONValue) {
    let leading: Text = Self.pick(base: base?.leadingSpace, ours: ours.leadingSpace, theirs: theirs.leadingSpace) ?? []
    leadingSpace = leading
    trailingSpace = Self.pick(base: base?.trailingSpace, ours: ours.trailingSpace, theirs: theirs.trailingSpace) ?? []
    fits = [base, ours, theirs].map { $0?.leadingSpace == leading }
    let isSpaced: Bool = ours.tree.isSpaced || theirs.tree.isSpaced
    usualSeparator = [0x2C] + (leading.isEmpty && isSpaced ? [0x20] : leading)
    let seconds: [JSONValue?] = [base, ours, theirs].map { $0?.children.dropFirst().first }
    usualSeparator = separator(before: JSONChildren.Child(base: seconds[0], ours: seconds[1], theirs: seconds[2]))
  }

  func separator(before child: JSONChildren.Child) -> Text {
    let own: [Text?] = zip([child.base, child.ours, child.theirs], fits).map { $1 ? $0?.separator : nil }
    return Self.pick(base: own[0], ours: own[1], theirs: own[2]) ?? usualSeparator
  }

  /// One of up to three spellings of the same thing: that of the side that changed it, with bytes breaking a tie.
  static func pick(base: Text?, ours: Text?, theirs: Text?) -> Text? {
    guard let ours, let theirs else { return ours ?? theirs ?? base }
    if ours == base { return theirs }
    if theirs == base { return ours }
    return ours.lexicographicallyPrecedes(theirs) ? theirs : ours
  }
}
