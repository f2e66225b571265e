/// Which notes are meant: those that meet every term.
///
/// ```swift
/// try Query(#"tag:trip "night train" -is:archived after:2026-01-01"#)
/// try Query("is:open").and(.tag("to read"))
/// ```
///
/// Words and quoted phrases match inside words too, ignoring case and accents, in a note's text, its file's name and
/// the values of its front matter. `tag:` includes nested tags, `in:` takes a folder, as in `in:"Daily Notes"`,
/// and `is:` one of `bookmark`, `checklist`, `open`, `archived`, `pinned` and `untagged`. `has:KEY` and
/// `has:KEY=VALUE` ask about the front matter, where a list matches by any element. `after:` and
/// `before:` compare when a note was created with a date, a time, or an age such as `3d`. A leading `-` negates a term.
public struct Query: Sendable {
  struct Term: Sendable {
    enum Test: Sendable {
      case text(Needle)
      case property(PropertyTest)
      case summary(@Sendable (NoteSummary) -> Bool)
    }

    let test: Test
    let isNegated: Bool
  }

  /// What may stand before the colon of a term.
  package static let keys: [String] = ["tag", "in", "is", "has", "after", "before"]

  package static let states: [String: @Sendable (NoteSummary) -> Bool] = [
    "bookmark": { $0.url != nil }, "checklist": { $0.itemCount > 0 }, "open": { $0.doneCount < $0.itemCount },
    "archived": \.isArchived, "pinned": \.isPinned, "untagged": \.tags.isEmpty,
  ]

  private(set) var terms: [Term] = []
  /// Whether a term asks about archived notes, which a listing otherwise leaves out.
  package private(set) var mentionsArchived: Bool = false

  /// The query that every note meets.
  public init() {}

  /// Reads a query. Punctuation is text, so only a wrong state or date, or an empty tag, folder or key, is an error.
  public init(_ text: String) throws {
    var rest: Substring = text[...]
    while case let start = rest.drop(while: \.isWhitespace), !start.isEmpty {
      let isNegated: Bool = start.first == "-" && start.dropFirst().first?.isWhitespace == false
      rest = start.dropFirst(isNegated ? 1 : 0)
      let key: String? = Self.keys.first {
        rest.prefix($0.count + 1).lowercased() == $0 + ":"
      }
      rest = rest.dropFirst(key.map { $0.count + 1 } ?? 0)
      var property: Substring = key == "has" ? rest.prefix { !$0.isWhitespace && $0 != "\"" } : ""
      if property.last != "=" { property = "" }
      rest = rest.dropFirst(property.count)
      let close: Substring.Index? = rest.first == "\"" ? rest.dropFirst().firstIndex(of: "\"") : nil
      let value: Substring = close.map { rest[..<$0].dropFirst() } ?? rest.prefix { !$0.isWhitespace }
      rest = rest[(close.map(rest.index(after:)) ?? value.endIndex)...]
      terms.append(Term(test: try test(key: key, value: String(property + value)), isNegated: isNegated))
    }
  }

  private init(_ test: Term.Test) { terms = [Term(test: test, isNegated: false)] }

  /// The notes that have a tag, or one nested in it. No character of the name has a meaning of its own.
  public static func tag(_ name: String) -> Query { Query(test(tag: Tag.name(from: name) ?? name)) }

  /// The notes in a folder, at any depth.
  public static func folder(_ path: TreePath) -> Query { Query(test(folder: path)) }

  /// The notes that hold these words in this order. Quotes, colons and dashes are text.
  public static func phrase(_ text: String) -> Query { Query(.text(Needle(text))) }

  /// The notes that meet both queries.
  public func and(_ other: Query) -> Query {
    var both: Query = self
    both.terms = terms + other.terms
    both.mentionsArchived = mentionsArchived || other.mentionsArchived
    return both
  }

  /// The texts that a note must hold.
  var needles: [Needle] {
    terms.compactMap { if case .text(let needle) = $0.test, !$0.isNegated { needle } else { nil } }
  }

  var readsText: Bool { terms.contains { if case .summary = $0.test { false } else { true } } }

  /// Whether a note meets the terms that its summary can answer.
  func admits(_ note: NoteSummary) -> Bool {
    terms.allSatisfy { if case .summary(let test) = $0.test { test(note) != $0.isNegated } else { true } }
  }

  /// Whether a note's file meets the terms about its front matter.
  func admits(file: Bytes, at path: TreePath, limits: Limits) -> Bool {
    terms.allSatisfy { term in
      guard case .property(let test) = term.test else { return true }
      return test.isMet(by: NoteText(file: file, path: path, limits: limits).frontMatter) != term.isNegated
    }
  }

  /// Whether a note's folded text meets the other terms.
  func admits(folded text: Bytes) -> Bool {
    terms.allSatisfy {
      if case .text(let needle) = $0.test { needle.ranges(in: text, most: 1).isEmpty == $0.isNegated } else { true }
    }
  }

  private mutating func test(key: String?, value: String) throws -> Term.Test {
    switch key {
    case "tag": return Self.test(tag: try Tag.requireName(value))
    case "has": return .property(try PropertyTest(value))
    case "in":
      guard !value.isEmpty else { throw ScrapError.empty("the folder after \"in:\"") }
      return Self.test(folder: TreePath(value))
    case "is":
      guard let test = Self.states[value.lowercased()] else {
        throw ScrapError.noSuchState(value, among: Self.states.keys.sorted())
      }
      if value.lowercased() == "archived" { mentionsArchived = true }
      return .summary(test)
    case "after", "before":
      guard let date = Date(dateOrAge: value) else { throw ScrapError.notADate(value) }
      return .summary { ($0.created >= date) == (key == "after") }
    default: return .text(Needle(value))
    }
  }

  private static func test(tag: String) -> Term.Test { .summary { $0.tags.contains { Tag.matches($0, tag) } } }

  private static func test(folder: TreePath) -> Term.Test {
    let key = TreePath(Folding.key(folder.components.filter { $0 != "." }.joined(separator: "/")))
    return .summary { TreePath(Folding.key($0.path.description)).isInside(key) }
  }
}

extension Date {
  /// Reads an ISO 8601 date or time, a time of today such as "14:30", or an age such as "10m" or "3d", in local time.
  package init?(dateOrAge text: String, now: Date = Date()) {
    if let daysAgo = ["today", "yesterday"].firstIndex(of: text.lowercased()) {
      // A day may have 23 or 25 hours, so the one before is found from its midday.
      guard let today = Date(iso8601: String(now.localTime.prefix(10)), isLocal: true) else { return nil }
      self.init(iso8601: String((today + Double(12 - 24 * daysAgo) * 3600).localTime.prefix(10)), isLocal: true)
      return
    }
    let units: [Character: Double] = ["s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800, "y": 31_557_600]
    if let unit = text.last.flatMap({ units[$0] }), let count = UInt32(text.dropLast()) {
      self = now.addingTimeInterval(-Double(count) * unit)
      return
    }
    let spellings: [String] = [
      text, text + "-01", "\(now.localTime.prefix(10)) \(text)", "\(now.localTime.prefix(10)) 0\(text)",
    ]
    guard let date = spellings.lazy.compactMap({ Date(iso8601: $0, isLocal: true) }).first else { return nil }
    self = date
  }
}
