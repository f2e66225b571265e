/// The headings of a note, with their ids on its page, and which of them a link means.
package struct Headings: Sendable {
  package struct Heading: Sendable {
    let level: Int
    /// The fragment that GitHub makes, numbered if it repeats.
    package let anchor: String
    /// Where it starts in the events, or `nil` for the title.
    package let index: Int?
  }

  package private(set) var all: [Heading] = []
  /// The indices of the headings that have each of the ``keys(for:anchor:)``.
  private var places: [String: [Int]] = [:]

  /// Takes displayed events. `title` is what the leading heading holds, if that is not among them.
  package init(in events: ArraySlice<Markdown.Event>, title: ArraySlice<Markdown.Event>? = nil) {
    var counts: [String: Int] = [:]
    var taken: Set<String> = []
    func add(_ inside: ArraySlice<Markdown.Event>, level: Int, index: Int?) {
      let words = String(utf8: inside.textBytes).singleLine
      var name: String = Self.anchor(for: words)
      if name.isEmpty { name = "section" }
      var anchor: String = name
      while !taken.insert(anchor).inserted {
        counts[name, default: 0] += 1
        anchor = "\(name)-\(counts[name, default: 0])"
      }
      for key in Self.keys(for: words, anchor: anchor) { places[key, default: []].append(all.count) }
      all.append(Heading(level: level, anchor: anchor, index: index))
    }
    if let title { add(title, level: 1, index: nil) }
    for index in events.indices {
      guard case .enterBlock(.heading(let level)) = events[index] else { continue }
      add(events[(index + 1)...].enclosed, level: level, index: index)
    }
  }

  /// The heading that follows a link's "#". It may name those above it first, as in "Packing#Clothes".
  package func heading(named name: String) -> Heading? {
    if let index = find(Self.keys(for: name).prefix(2), in: all.indices) { return all[index] }
    var scope: Range<Int> = all.indices
    var found: Heading?
    for part in name.split(separator: "#").map(String.init) {
      guard let index = find(Self.keys(for: part)[...], in: scope) else {
        found = nil
        continue
      }
      found = all[index]
      scope = all[(index + 1)...].prefix { $0.level > all[index].level }.indices
    }
    return found
  }

  /// A heading's words and the fragment that GitHub makes of them both give the same anchor.
  package static func anchor(for heading: String) -> String {
    let kept: String = heading.singleLine.lowercased().filter { $0.isLetter || $0.isNumber || " -_".contains($0) }
    return String(kept.map { $0 == " " ? "-" : $0 })
  }

  /// Obsidian puts blanks in place of the signs that a link cannot hold, and keeps a heading's Markdown. So the very
  /// words count first, then the same words between any signs, then the same letters.
  private static func keys(for text: String, anchor: String? = nil) -> [String] {
    let key: String = Folding.key(text.singleLine)
    let words: [Substring] = key.split { !$0.isLetter && !$0.isNumber }
    let loose: [String] = words.isEmpty ? [] : ["w" + words.joined(separator: " "), "l" + words.joined()]
    return ["t" + key, "a" + (anchor.map(Folding.key) ?? key)] + loose
  }

  private func find(_ keys: ArraySlice<String>, in scope: Range<Int>) -> Int? {
    keys.lazy.compactMap { places[$0]?.first(where: scope.contains) }.first
  }
}

extension NoteText {
  /// Tells whether what follows a link's "#" names a heading, a block or an HTML anchor of the note, as on its page.
  func placeTest() throws -> (String) -> Bool {
    let events: [Markdown.Event] = Markdown.displayed(
      try Markdown.events(in: String(utf8: body), file: path.description, limits: limits)[...])
    let headings = Headings(in: events[...])
    let anchors: Set<String> = Set(
      events.compactMap { if case .enterSpan(.anchor(let name)) = $0 { name.lowercased() } else { nil } })
    return { anchors.contains($0.singleLine.lowercased()) || !$0.hasPrefix("^") && headings.heading(named: $0) != nil }
  }
}
