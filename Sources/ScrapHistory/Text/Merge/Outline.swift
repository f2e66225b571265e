/// Where each line of one side stands: under which headings, items and keys, and in what kind of text.
struct Outline {
  enum Role { case frontMatter, heading, item, code, prose }

  struct Place {
    var role: Role
    /// Equal for lines under the same lines, also between the two sides of a merge.
    var context: Int = 0
    /// Whether this side added any of the lines that it stands under.
    var isUnderNewLine: Bool = false
    var hasChildren: Bool = false
  }

  private(set) var places: [Place]
  /// Every context that a line could have on this side.
  private(set) var contexts: Set<Int> = [0]

  init(_ side: MergeSide) {
    let start: Int = FrontMatterSyntax.length(in: side.lines)
    places = side.lines.indices.map { Place(role: $0 < start ? .frontMatter : Self.role(of: side.lines[$0].text)) }
    for block in Fence.blocks(in: side.lines, from: start) {
      for index in block { places[index].role = .code }
    }
    var parents: [(index: Int, level: Int, context: Int)] = []
    for (index, line) in side.lines.enumerated() where !line.text.isBlank {
      if places[index].role == .code { continue }
      if parents.last?.index ?? start < start, index >= start { parents = [] }
      let level: Int = level(of: line.text, at: index)
      while parents.last?.level ?? .min >= level { parents.removeLast() }
      if let parent = parents.last {
        places[index].context = parent.context
        places[index].isUnderNewLine = places[parent.index].isUnderNewLine || side.origins[parent.index] == nil
        places[parent.index].hasChildren = true
      }
      var hasher = Hasher()
      hasher.combine(places[index].context)
      if let origin = side.origins[index] { hasher.combine(origin) } else { hasher.combine(side.gists[index]) }
      let context: Int = hasher.finalize()
      contexts.insert(context)
      // A sentence leads into the list after it only if it ends in a colon.
      let leadsIn: Bool = places[index].role != .prose || line.text.trimmedAtEnd.last == 0x3A
      parents.append((index, leadsIn ? level : level + 1, context))
    }
  }

  /// What follows a list item's bullet or number, if the line is an item.
  static func item(in line: Text) -> Text? {
    let text: Text = line.drop(while: \.isBlank)
    let rest: Text = text.drop(while: \.isDigit)
    guard rest.first?.isOne(of: rest.count < text.count ? ".)" : "-*+") == true else { return nil }
    return rest.dropFirst().first?.isBlank == true ? rest.dropFirst(2) : nil
  }

  private static func role(of line: Text) -> Role {
    if line.first == 0x23, line.first(where: { $0 != 0x23 })?.isBlank == true { return .heading }
    return item(in: line) == nil ? .prose : .item
  }

  /// A line stands under the nearest one above it with a lower level.
  private func level(of line: Text, at index: Int) -> Int {
    if places[index].role == .heading { return min(line.prefix { $0 == 0x23 }.count, 6) - 7 }
    return 2 * line.prefix(while: \.isBlank).count + (Self.item(in: line) == nil ? 0 : 1)
  }
}

extension Text {
  /// Whether a line only frames the lines around it, as a rule, a bracket, a fence or a tag does.
  var isFrame: Bool {
    let text: Text = trimmed
    guard let first = text.first, let last = text.last else { return false }
    return !contains(where: \.isWordPart) || first.isOne(of: "<]}") || last.isOne(of: "[{")
      || text.starts(with: "```".utf8) || text.starts(with: "~~~".utf8)
  }
}
