/// The words of one command, sorted into options and operands.
struct Arguments: Sendable {
  private var values: [String: [Word]] = [:]
  private var operands: [String: [Word]] = [:]
  /// The text that the command took from the input, if it wanted any.
  var input: String?
  /// One of the verb's options that ends the text of a line, where it is no option.
  private(set) var strayOption: String?

  /// Reads the words after a verb. In a line, as opposed to a shell's arguments, options end where text begins.
  init(_ words: [Word], for verb: Verb, extra: [Option], isLine: Bool) throws {
    let options: [Option] = verb.options + extra
    let textStart: Int? = isLine ? verb.operands.firstIndex(where: \.isProse) : nil
    let takesQuery: Bool = verb.operands.contains { $0.name == Operand.query.name }
    var (rest, plain, takesOptions): (ArraySlice<Word>, [Word], Bool) = (words[...], [], true)
    while let word = rest.popFirst() {
      if takesOptions && word.text == "--" && !word.isQuoted {
        takesOptions = false
      } else if takesOptions && word.looksLikeOption,
        try take(word, from: &rest, options: options, verb: verb, mayBeTerm: takesQuery, isLine: isLine)
      {
        continue
      } else {
        plain.append(word)
        guard takesOptions, let textStart, plain.count > textStart else { continue }
        (takesOptions, strayOption) = (false, Self.option(ending: rest, among: verb.options))
      }
    }
    guard !has(.help) && !has(.version) else { return }

    rest = plain[...]
    for operand in verb.operands {
      let taken: [Word] = Array(rest.prefix(operand.count == .one ? 1 : rest.count))
      guard !taken.isEmpty || !operand.isRequired else { throw UsageError.missing(operand.name, for: verb) }
      if !taken.isEmpty { operands[operand.name] = taken }
      rest = rest.dropFirst(taken.count)
    }
    if let extra = rest.first { throw UsageError.unexpected(extra.text, for: verb) }
  }

  private static func option(ending words: ArraySlice<Word>, among options: [Option]) -> String? {
    zip(words.reversed().prefix(2), 0...).first { word, following in
      let name: String = String(word.text.prefix { $0 != "=" })
      return word.looksLikeOption
        && options.contains {
          $0.spellings.contains(name) && following == ($0.valueName != nil && name == word.text ? 1 : 0)
        }
    }?.0.text
  }

  /// Returns false for a word that negates a term of a query.
  private mutating func take(
    _ word: Word, from rest: inout ArraySlice<Word>, options: [Option], verb: Verb, mayBeTerm: Bool, isLine: Bool
  ) throws -> Bool {
    let parts: [String] = word.text.utf8.split(
      separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false
    ).map { String(utf8: $0) }
    guard let option = options.first(where: { $0.spellings.contains(parts[0]) }) else {
      if mayBeTerm && !word.text.hasPrefix("--") { return false }
      throw UsageError.noSuchOption(parts[0], among: options, for: verb)
    }
    guard let valueName = option.valueName else {
      guard parts.count == 1 else { throw UsageError.unexpected(parts[1], for: verb) }
      values[option.name] = []
      return true
    }
    let attached: Word? = parts.dropFirst().first.map { (isLine ? Word.split($0).first : nil) ?? Word(text: $0) }
    guard let value = attached ?? rest.popFirst() else {
      throw UsageError.missing("\(valueName) after \(parts[0])", for: verb)
    }
    if case .choice(let choices) = option.subject, !choices.contains(value.text) {
      throw UsageError.noSuchChoice(value.text, for: option.name, among: choices)
    }
    values[option.name, default: []].append(value)
    return true
  }

  func has(_ option: Option) -> Bool { values[option.name] != nil }
  func all(_ option: Option) -> [String] { values[option.name]?.map(\.text) ?? [] }
  subscript(option: Option) -> String? { values[option.name]?.last?.text }

  /// An operand's words as one text, or `nil` if it was left out.
  func optional(_ name: String) -> String? {
    operands[name].map { $0.enumerated().map { ($0 == 0 ? "" : $1.gap) + $1.text }.joined() }
  }

  /// A required operand's words as one text.
  subscript(name: String) -> String { optional(name) ?? "" }

  func words(_ name: String) -> [String] { operands[name]?.map(\.text) ?? [] }

  /// Whether the command takes its text from the input: it was given "-", or no text where it needs some.
  func wantsText(for verb: Verb) -> Bool {
    guard !has(.help), let first = verb.operands.first, first.readsInput else { return false }
    guard let words = operands[first.name] else { return first.alternative.map { !has($0) } ?? false }
    return words.count == 1 && words[0].text == "-" && !words[0].isQuoted
  }

  func number(_ text: String?, called name: String, in range: ClosedRange<Int> = 1...Int.max) throws -> Int? {
    guard let text else { return nil }
    guard let number = Int(text), range.contains(number) else {
      throw UsageError.notANumber(text, called: name, in: range)
    }
    return number
  }

  /// The words of the query: those of QUERY, or one for each `--where`.
  var queryWords: [Word] { operands[Operand.query.name] ?? values[Option.matching.name] ?? [] }
}

extension Program {
  /// Takes the first word that is neither an option nor an option's value out of a shell's arguments.
  func takeOperand(from words: inout [Word]) -> String? {
    var index: Int = 0
    while index < words.count && words[index].looksLikeOption {
      let options: [Option] = verbs.flatMap(\.options) + Option.global
      index += options.contains { $0.valueName != nil && $0.spellings.contains(words[index].text) } ? 2 : 1
    }
    if index < words.count && words[index].text == "--" { index += 1 }
    return index < words.count ? words.remove(at: index).text : nil
  }
}
