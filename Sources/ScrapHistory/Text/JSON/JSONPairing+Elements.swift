extension JSONPairing {
  /// Pairs the elements of two arrays, by the strongest evidence first.
  mutating func linkElements() {
    linkUnique(by: \.node.id)
    linkUnique(by: \.number)
    linkUnique(by: \.node.name)
    if mayHaveMorePairs {
      let evidence = Evidence(self)
      linkByStrings(evidence)
      linkRepeats()
      linkByRareFacts(evidence)
      linkByPlace(evidence)
    }
    doubtLookalikes()
  }

  /// Whether two unpaired elements have the same `id`, or both have none.
  private var mayHaveMorePairs: Bool {
    let ids = Set<Int?>(old.indices.filter { fates[$0] == nil }.map { old[$0].node.id })
    return new.indices.contains { origins[$0] == nil && ids.contains(new[$0].node.id) }
  }

  /// The facts of all elements, and which of them single an element out.
  private struct Evidence {
    let old: [JSONRecord]
    let new: [JSONRecord]
    private var oldOwners: Owners<JSONRecord.Fact> = .init()
    private var newOwners: Owners<JSONRecord.Fact> = .init()

    init(_ pairing: JSONPairing) {
      old = pairing.old.map(JSONRecord.init)
      new = pairing.new.map(JSONRecord.init)
      for (index, record) in old.enumerated() {
        for fact in record.facts { oldOwners.add(fact, of: index) }
      }
      for (index, record) in new.enumerated() {
        for fact in record.facts { newOwners.add(fact, of: index) }
      }
    }

    /// The strings and numbers that an old element alone had, by the new element that alone has them.
    func rareFacts(of index: Int) -> [Int: [JSONRecord.Fact]] {
      var facts: [Int: [JSONRecord.Fact]] = [:]
      for fact in old[index].facts where fact.kind != .literal && oldOwners.only(fact) != nil {
        if let heir = newOwners.only(fact) { facts[heir, default: []].append(fact) }
      }
      return facts
    }
  }

  /// Pairs elements that alone have just these strings. It is a guess if a rare number points to another element.
  private mutating func linkByStrings(_ evidence: Evidence) {
    let unpaired: [Int] = old.indices.filter { fates[$0] == nil }
    linkUnique { (element: JSONValue) -> Set<JSONRecord.Fact>? in
      let strings: Set<JSONRecord.Fact> = element.isContainer ? JSONRecord(element).strings : []
      return strings.isEmpty ? nil : strings
    }
    for index in unpaired {
      guard let partner = fates[index] else { continue }
      if evidence.rareFacts(of: index).keys.contains(where: { $0 != partner }) { guesses.insert(index) }
    }
  }

  /// Pairs elements whose value occurs more than once: where they stand if that explains as much, else in order.
  private mutating func linkRepeats() {
    for gap in gaps where !gap.old.isEmpty && !gap.new.isEmpty {
      let diff = SequenceDiff(old: gap.old.map { old[$0].number }, new: gap.new.map { new[$0].number })
      var matches: [Match] = diff.matches(in: diff.whole)
      if gap.old.count == gap.new.count {
        let unchanged: [Int] = diff.old.indices.filter { diff.old[$0] == diff.new[$0] }
        if unchanged.count >= matches.count { matches = unchanged.map { Match(old: $0, new: $0) } }
      }
      for match in matches { link(Match(old: gap.old[match.old], new: gap.new[match.new])) }
    }
    linkInTurn(old: { [old] in old[$0].number }, new: { [new] in new[$0].number })
  }

  /// Pairs elements that share rare facts with each other and with no third. It is a guess unless they are in place and
  /// alike, or the rare strings that stayed outnumber the strings that were replaced.
  private mutating func linkByRareFacts(_ evidence: Evidence) {
    var claims: [(match: Match, strings: Int)] = []
    var claimants = Owners<Int>()
    for index in old.indices where fates[index] == nil {
      let heirs: [Int: [JSONRecord.Fact]] = evidence.rareFacts(of: index).filter { origins[$0.key] == nil }
      for heir in heirs.keys { claimants.add(heir, of: index) }
      guard heirs.count == 1, let heir = heirs.first, evidence.old[index].mayBecome(evidence.new[heir.key]) else {
        continue
      }
      claims.append((Match(old: index, new: heir.key), heir.value.count { $0.kind == .string }))
    }
    var alikeInPlace: [Int: Int] = [:]
    for gap in gaps where gap.old.count == gap.new.count {
      for (index, partner) in zip(gap.old, gap.new) where isAlike(Match(old: index, new: partner), evidence) {
        alikeInPlace[index] = partner
      }
    }
    for (match, strings) in claims where claimants.only(match.new) != nil {
      let replaced: [JSONValue] = evidence.old[match.old].stringsReplaced(in: evidence.new[match.new])
      let keepsStrings: Bool = strings > replaced.count && !replaced.contains { $0.number == old[match.old].node.name }
      link(match, isGuess: !keepsStrings && alikeInPlace[match.old] != match.new)
    }
  }

  /// Pairs what is left between two pairs, in order. It is a guess unless one element gave way to one that is alike.
  private mutating func linkByPlace(_ evidence: Evidence) {
    for gap in gaps where !gap.old.isEmpty && !gap.new.isEmpty {
      var olds: ArraySlice<Int> = gap.old[...]
      var news: ArraySlice<Int> = gap.new[...]
      while let first = olds.first, let firstNew = news.first {
        // The longer side can spare some elements. Looking a few ahead keeps the cost linear.
        let reach: Int = min(abs(olds.count - news.count), 8) + 1
        let candidates: [Match] =
          olds.count > news.count
          ? olds.prefix(reach).map { Match(old: $0, new: firstNew) }
          : news.prefix(reach).map { Match(old: first, new: $0) }
        let best: Match? = candidates.filter { evidence.old[$0.old].mayBecome(evidence.new[$0.new]) }
          .max { sharedFacts($0, evidence) < sharedFacts($1, evidence) }
        guard let best else {
          if olds.count > news.count { olds.removeFirst() } else { news.removeFirst() }
          continue
        }
        let isSure: Bool =
          gap.old.count == 1 && gap.new.count == 1 && isAlike(best, evidence)
          && evidence.rareFacts(of: best.old).keys.allSatisfy { $0 == best.new }
        link(best, isGuess: !isSure)
        olds = olds.drop { $0 <= best.old }
        news = news.drop { $0 <= best.new }
      }
      // A record that seems removed may be the one that was edited into any of the new ones.
      if gap.new.contains(where: { new[$0].isContainer && new[$0].node.id == nil }) {
        guesses.formUnion(gap.old.filter { fates[$0] == nil && old[$0].isContainer && old[$0].node.id == nil })
      }
    }
  }

  /// Equality does not tell which of several equal elements went or moved, nor a move from an exchange of numbers.
  private mutating func doubtLookalikes() {
    let stayed = Set<Int>(inOrder.map(\.old))
    let disturbed = Set<Int>(old.indices.filter { !stayed.contains($0) }.map { old[$0].number })
    guard !disturbed.isEmpty else { return }
    let owners = Owners<Int>(old.map(\.number))
    for (index, element) in old.enumerated() where fates[index] != nil && disturbed.contains(element.number) {
      let isAnonymous: Bool = element.node.id == nil && !element.leaves.contains { $0.kind == .string }
      if isAnonymous || owners.only(element.number) == nil { guesses.insert(index) }
    }
  }

  private func sharedFacts(_ match: Match, _ evidence: Evidence) -> Int {
    evidence.old[match.old].facts.intersection(evidence.new[match.new].facts).count
  }

  /// Whether no string was replaced, and at least half of the other facts stayed.
  private func isAlike(_ match: Match, _ evidence: Evidence) -> Bool {
    let before: JSONRecord = evidence.old[match.old]
    let after: JSONRecord = evidence.new[match.new]
    let others: Set<JSONRecord.Fact> = before.facts.filter { $0.kind != .string }
    return before.stringsReplaced(in: after).isEmpty && 2 * others.intersection(after.facts).count >= others.count
  }
}
