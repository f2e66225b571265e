import ScrapFiles

@Suite struct JSONMergeTests {
  /// A JSON value, for working out what a merge should give.
  private enum Value: Equatable, Codable {
    case number(Int)
    case string(String)
    case array([Value])
    case object([String: Value])

    init(from decoder: any Decoder) throws {
      let container: any SingleValueDecodingContainer = try decoder.singleValueContainer()
      self =
        try (try? container.decode(Int.self)).map(Value.number) ?? (try? container.decode(String.self)).map(
          Value.string)
        ?? (try? container.decode([Value].self)).map(Value.array) ?? .object(container.decode([String: Value].self))
    }

    init(parsing bytes: Bytes) throws { self = try JSONDecoder().decode(Value.self, from: Data(bytes)) }

    func encode(to encoder: any Encoder) throws {
      switch self {
      case .number(let number): try number.encode(to: encoder)
      case .string(let string): try string.encode(to: encoder)
      case .array(let elements): try elements.encode(to: encoder)
      case .object(let members): try members.encode(to: encoder)
      }
    }

    func bytes(isIndented: Bool) throws -> Bytes {
      let encoder = JSONEncoder()
      encoder.outputFormatting = isIndented ? [.sortedKeys, .prettyPrinted] : .sortedKeys
      return Bytes(try encoder.encode(self))
    }

    static func random(depth: Int, using random: inout SeededGenerator) -> Value {
      switch random.below(depth == 0 ? 2 : 5) {
      case 0: return .number(random.below(3))
      case 1: return .string(random.pick(["a", "b", "a b", "\"\n"]))
      case 2, 3: return .array((0..<random.below(5)).map { _ in .random(depth: depth - 1, using: &random) })
      default:
        var members: [String: Value] = [:]
        for _ in 0..<random.below(4) {
          members[random.pick(["id", "name", "x", "y"])] = .random(depth: depth - 1, using: &random)
        }
        return .object(members)
      }
    }

    func edited(using random: inout SeededGenerator) -> Value {
      switch self {
      case .array(var elements):
        elements = elements.map { random.below(3) == 0 ? $0.edited(using: &random) : $0 }
        if random.below(4) == 0 { elements.shuffle(using: &random) }
        if random.below(3) == 0, !elements.isEmpty { elements.remove(at: random.below(elements.count)) }
        if random.below(3) == 0 {
          elements.insert(.random(depth: 1, using: &random), at: random.below(elements.count + 1))
        }
        return .array(elements)
      case .object(var members):
        for key in members.keys.sorted() where random.below(3) == 0 {
          members[key] = members[key]?.edited(using: &random)
        }
        if random.below(3) == 0 { members[random.pick(["x", "y", "z"])] = .random(depth: 1, using: &random) }
        if random.below(4) == 0 { members[random.pick(["x", "y", "z"])] = nil }
        return .object(members)
      default: return .random(depth: 0, using: &random)
      }
    }
  }

  /// A record whose identity the test knows, whether or not the JSON shows it.
  private struct Card: Equatable {
    let identity: Int
    var fields: [String: Value]
  }

  /// Edits, adds, removes and moves some cards.
  private func edited(_ base: [Card], label: String, firstNew: Int, using random: inout SeededGenerator) -> [Card] {
    var cards: [Card] = base
    for count in 0..<1 + random.below(3) where !cards.isEmpty {
      let index: Int = random.below(cards.count)
      switch random.below(6) {
      case 0: cards.remove(at: index)
      case 1: cards.insert(cards.remove(at: index), at: random.below(cards.count + 1))
      case 2: cards.insert(card(firstNew + count, label: label), at: index)
      case 3: cards[index].fields["note"] = .string("note \(firstNew + count)")
      default: cards[index].fields[random.pick(["x", "y"])] = .number(1 + random.below(2))
      }
    }
    return cards
  }

  private func card(_ identity: Int, label: String) -> Card {
    Card(identity: identity, fields: [label: .string("card \(identity)"), "x": .number(0), "y": .number(0)])
  }

  /// What a merge that knew every card's identity would give, or `nil` for a clash.
  private func oracle(base: [Card], ours: [Card], theirs: [Card]) -> [[String: Value]]? {
    var merged: [[String: Value]] = []
    for identity in Set((ours + theirs).map(\.identity)) {
      let versions: [[String: Value]?] = [base, ours, theirs].map { $0.first { $0.identity == identity }?.fields }
      guard let old = versions[0], let mine = versions[1], let yours = versions[2] else {
        guard versions[0] == versions[1] || versions[0] == versions[2] else { return nil }
        if versions[0] == nil, let added = versions[1] ?? versions[2] { merged.append(added) }
        continue
      }
      var fields: [String: Value] = mine
      for (key, value) in yours where value != old[key] {
        guard mine[key] == old[key] || mine[key] == value else { return nil }
        fields[key] = value
      }
      merged.append(fields)
    }
    return merged
  }

  /// Cards are known by `id`, by a name, or only by a string under some other key.
  @Test(arguments: ["id", "title", "what"]) func recordsAgreeWithAnOracle(label: String) throws {
    var needlessClashes: Int = 0
    for seed in 0..<300 {
      var random = SeededGenerator(seed: seed)
      let base: [Card] = (0..<1 + random.below(7)).map { card($0, label: label) }
      let ours: [Card] = edited(base, label: label, firstNew: 100, using: &random)
      let theirs: [Card] = edited(base, label: label, firstNew: 200, using: &random)
      let texts: [Bytes] = try [base, ours, theirs].map {
        try Value.array($0.map { .object($0.fields) }).bytes(isIndented: seed % 2 == 0)
      }
      let merge = TextMerge(base: texts[0], ours: texts[1], theirs: texts[2])
      let wanted: [[String: Value]]? = oracle(base: base, ours: ours, theirs: theirs)
      guard merge.isClean else {
        if wanted != nil { needlessClashes += 1 }
        continue
      }
      let story: Comment = "seed \(seed): \((texts + [merge.text(.ours)]).map { String(utf8: $0) })"
      let cards: [[String: Value]] = try JSONDecoder().decode([[String: Value]].self, from: Data(merge.text(.ours)))
      #expect(cards.count == wanted?.count && wanted?.allSatisfy(cards.contains) == true, story)
      if !cards.isEmpty {
        #expect(try Value(parsing: merge.text(.ours)).bytes(isIndented: seed % 2 == 0) == merge.text(.ours), story)
      }
    }
    // Some are cards that both sides moved, which the oracle does not look at.
    #expect(needlessClashes <= (label == "id" ? 6 : 30))
  }

  @Test func anyEditsGiveJSONWhicheverSideIsOurs() throws {
    for seed in 0..<1200 {
      var random = SeededGenerator(seed: seed)
      let base = Value.array((0..<3).map { _ in .random(depth: 3, using: &random) })
      let values: [Value] = [base, base.edited(using: &random), base.edited(using: &random)]
      var texts: [Bytes] = try values.map { try $0.bytes(isIndented: random.below(2) == 0) }
      if seed % 10 == 0 { texts[0] = [] }
      let merge = TextMerge(base: texts[0], ours: texts[1], theirs: texts[2])
      let swapped = TextMerge(base: texts[0], ours: texts[2], theirs: texts[1])
      let story: Comment = "seed \(seed): \(texts.map { String(utf8: $0).filter { !$0.isWhitespace } })"
      #expect(merge.isClean == swapped.isClean && merge.string(.ours) == swapped.string(.theirs), story)
      #expect(merge.text(.both) == merge.text(.ours) && merge.canKeepBoth == merge.isClean, story)
      let results: [Value] = try [merge.text(.ours), merge.text(.theirs)].map(Value.init(parsing:))
      if texts[0].isEmpty {
        #expect(results == Array(values[1...]), story)
        continue
      }
      // A side that only changed the layout changes no value.
      let relaid = TextMerge(base: texts[0], ours: texts[1], theirs: try base.bytes(isIndented: !texts[0].contains(10)))
      #expect(try relaid.isClean && Value(parsing: relaid.text(.ours)) == values[1], story)
    }
  }

  @Test func deepNestingIsComparedAsAWhole() {
    func nested(_ inner: String, _ last: Int) -> String {
      "{\"a\":" + String(repeating: "{\"k\":", count: 5000) + inner + String(repeating: "}", count: 5000)
        + ",\"b\":\(last)}"
    }
    #expect(TextMerge(nested("0", 0), nested("1", 0), nested("0", 1)).string(.ours) == nested("1", 1))
    let clash = TextMerge(nested("[0,0]", 0), nested("[1,0]", 0), nested("[0,1]", 1))
    #expect(!clash.isClean && clash.string(.ours) == nested("[1,0]", 1))
  }

  @Test(arguments: ["id", "what"]) func mergesALongArray(label: String) {
    func text(_ numbers: [Int], x: Int, y: Int) -> String {
      "[" + numbers.map { "{\"\(label)\":\"n\($0)\",\"x\":\(x),\"y\":\(y)}" }.joined(separator: ",") + "]"
    }
    let all = [Int](0..<2000)
    let merge = TextMerge(text(all, x: 0, y: 0), text(all, x: 1, y: 0), text(all.reversed(), x: 0, y: 1))
    #expect(merge.isClean && merge.string(.ours) == text(all.reversed(), x: 1, y: 1))
  }

  @Test func showsTheValuesThatClash() {
    let merge = TextMerge(#"{"a":1,"b":1}"#, #"{"a":1,"b":2}"#, #"{"a":0,"b":3}"#)
    #expect(merge.clashes.map { String(utf8: $0.ours + $0.theirs) } == ["\"b\":2\n\"b\":3\n"])
  }
}
