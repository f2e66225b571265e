/// The words of one command, sorted into options and operands.
struct Arguments: Sendable {
  /// The words of each parameter that was given, by its name.
  private var values: [String: [Word]] = [:]
  /// The words of the query: those of QUERY, or one for each `--where`.
  private(set) var queryWords: [Word] = []
  /// The text that the command took from the input, if it wanted any.
  var body: String?
  /// One of the verb's options that ends the text of a line, where it is no option.
  private(set) var strayOption: String?

  /// Reads the words after a verb. In a line, as opposed to a shell's arguments, options end where text begins.
  init(_ words: [Word], for verb: Verb, extra: [AnyParameter], isLine: Bool) throws {
    let options: [AnyParameter] = verb.options + extra
    let textStart: Int? = isLine ? verb.operands.firstIndex(where: \.isProse) : nil
    let takesQuery: Bool = verb.operands.contains { $0.kind == .query }
    var rest: ArraySlice<Word> = words[...]
    var plain: [Word] = []
    var takesOptions: Bool = true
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
        takesOptions = false
        strayOption = Self.option(ending: rest, among: verb.options)
      }
    }
    guard !has(.help) && !has(.version) else { return }

    rest = plain[...]
    for operand in verb.operands {
      let taken: [Word] = Array(rest.prefix(operand.place == .word ? 1 : rest.count))
      guard !taken.isEmpty || !operand.isRequired else { throw UsageError.missing(operand.name, for: verb) }
      if !taken.isEmpty { values[operand.name] = taken }
      if operand.kind == .query { queryWords = taken }
      rest = rest.dropFirst(taken.count)
    }
    if let extra = rest.first { throw UsageError.unexpected(extra.text, for: verb) }
  }

  private static func option(ending words: ArraySlice<Word>, among options: [AnyParameter]) -> String? {
    zip(words.reversed().prefix(2), 0...).first { word, following in
      let name = String(word.text.prefix { $0 != "=" })
      return word.looksLikeOption
        && options.contains {
          $0.spellings.contains(name) && following == ($0.valueName != nil && name == word.text ? 1 : 0)
        }
    }?.0.text
  }

  /// Returns false for a word that negates a term of a query.
  private mutating func take(
    _ word: Word, from rest: inout ArraySlice<Word>, options: [AnyParameter], verb: Verb, mayBeTerm: Bool, isLine: Bool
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
    if option.kind == .query { queryWords.append(value) }
    return true
  }

  func has(_ parameter: AnyParameter) -> Bool { values[parameter.name] != nil }

  /// An operand's words or an option's values, or `nil` if it was left out.
  func words(of parameter: AnyParameter) -> [Word]? { values[parameter.name] }

  /// Whether the command takes its text from the input: it was given "-", or no text where it needs some.
  func wantsText(for verb: Verb) -> Bool {
    guard !has(.help), let first = verb.operands.first, first.readsBody else { return false }
    guard let words = values[first.name] else { return first.alternative.map { !has($0) } ?? false }
    return words.count == 1 && words[0].text == "-" && !words[0].isQuoted
  }
}

extension Program {
  /// Takes the first word that is neither an option nor an option's value out of a shell's arguments.
  func takeOperand(from words: inout [Word]) -> String? {
    var index: Int = 0
    while index < words.count && words[index].looksLikeOption {
      let options: [AnyParameter] = verbs.flatMap(\.options) + AnyParameter.global
      index += options.contains { $0.valueName != nil && $0.spellings.contains(words[index].text) } ? 2 : 1
    }
    if index < words.count && words[index].text == "--" { index += 1 }
    return index < words.count ? words.remove(at: index).text : nil
  }
}
