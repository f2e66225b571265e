/// The words of some new text, for telling whether the other side wrote much the same.
struct Passage {
  /// How often each word occurs, in lower case.
  private var counts: [Text: Int] = [:]
  private var size: Int = 0

  init(_ texts: [Text]) {
    for word in texts.flatMap(Words.split) where word.contains(where: \.isWordPart) && !Words.startsWithBox(word) {
      counts[Text(word.map(\.asciiLowercased)), default: 0] += 1
      size += Self.weight(of: word)
    }
  }

  /// Whether it has enough words that two people would hardly write it by chance.
  var isDistinctive: Bool { size >= 4 * Self.wordWeight }

  /// The pairs that say much the same. Only those that share rare words are compared, so the cost is near linear.
  static func alike(_ first: [Passage], _ second: [Passage]) -> [Match] {
    func index(_ passages: [Passage]) -> [Text: [Int]] {
      var index: [Text: [Int]] = [:]
      for (number, passage) in passages.enumerated() where passage.isDistinctive {
        for word in passage.counts.keys { index[word, default: []].append(number) }
      }
      return index.filter { $0.value.count <= 6 }
    }
    let rareInFirst: [Text: [Int]] = index(first)
    let rareInSecond: [Text: [Int]] = index(second)
    return first.indices.filter { first[$0].isDistinctive }.flatMap { number in
      let candidates = Set<Int>(
        first[number].counts.keys.flatMap { rareInFirst[$0] == nil ? [] : rareInSecond[$0] ?? [] })
      return candidates.sorted().filter { first[number].isAlike(second[$0]) }.map { Match(old: number, new: $0) }
    }
  }

  private static let wordWeight: Int = 2

  /// A Chinese or Japanese character says about half as much as a word.
  private static func weight(of word: Text) -> Int { Words.startsWithIdeograph(word) ? 1 : wordWeight }

  private func isAlike(_ other: Passage) -> Bool {
    guard 2 * min(size, other.size) >= max(size, other.size) else { return false }
    let shared: Int = counts.reduce(0) { $0 + Self.weight(of: $1.key) * min($1.value, other.counts[$1.key] ?? 0) }
    let share: Double = Double(2 * shared) / Double(size + other.size)
    let words: Int = shared / Self.wordWeight
    // Entries that follow one pattern are told apart by their numbers, dates and codes.
    if hasNumber(missingFrom: other), other.hasNumber(missingFrom: self) { return words >= 12 && share >= 0.85 }
    return shared == min(size, other.size) ? share >= 0.7 : words >= 5 && share >= 0.7
  }

  private func hasNumber(missingFrom other: Passage) -> Bool {
    counts.keys.contains { other.counts[$0] == nil && $0.contains(where: \.isDigit) }
  }
}
