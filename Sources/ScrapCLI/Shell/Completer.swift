/// Offers what the word before the cursor could be, going by the verb table.
struct Completer {
  let shell: Shell

  /// For a line at the prompt: where the word begins, and the candidates as they would be typed.
  func complete(_ line: String) -> (start: Int, candidates: [String]) {
    var words: [Word] = Word.split(line, closesQuote: true)
    let isInWord: Bool = Word.split(line + "x", closesQuote: true).count == words.count
    var current: Word = (isInWord ? words.popLast() : nil) ?? Word(text: "", offset: line.utf8.count)
    let (subject, begun): (Subject, [Word]) = place(of: current, after: words, extra: [.json])
    if let first = begun.first, !(begun + [current]).contains(where: \.isQuoted) {
      current = Word(text: String(utf8: line.utf8.dropFirst(first.offset)), offset: first.offset)
    }
    if subject == .query, !current.isQuoted, let (key, value) = current.term, key.hasSuffix(":") {
      return (current.offset, terms(key: key, beginning: value))
    }
    let printable: [String] = matches(for: subject, beginning: current.text)
    if current.text.hasPrefix("-") && !current.isQuoted { return (current.offset, printable) }
    // If one needs quotes then all get them, so that they still begin alike.
    let needsQuotes: Bool = current.isQuoted || printable.contains { Word.quoting($0) != $0 }
    return (current.offset, printable.map { !needsQuotes || Word.quoting($0) != $0 ? Word.quoting($0) : "\"\($0)\"" })
  }

  /// The terms with one key. Their quotes go around the value, and around all values if one needs them.
  private func terms(key: String, beginning typed: String) -> [String] {
    let name = String(key.drop { $0 == "-" })
    let values: [String] = matches(for: .query, beginning: name + typed.filter { $0 != "\"" }).map {
      String($0.dropFirst(name.count))
    }
    let quote: String = typed.hasPrefix("\"") || values.contains { $0.contains(" ") } ? "\"" : ""
    return values.map { key + quote + $0 + quote }
  }

  /// What a word stands for, and the words before it that are part of the same name.
  func place(of current: Word, after words: [Word], extra: [AnyParameter]) -> (subject: Subject, begun: [Word]) {
    var rest: [Word] = words
    let name: String? = shell.program.takeOperand(from: &rest)
    let verb: Verb? = name.flatMap { try? shell.program.verb(named: $0) }
    let options: [AnyParameter] = (verb?.options ?? []) + extra
    var unread: ArraySlice<Word> = rest[...]
    var plain: [Word] = []
    while let word = unread.popFirst() {
      guard word.looksLikeOption, let option = options.first(where: { $0.spellings.contains(word.text) }) else {
        plain.append(word)
        continue
      }
      if option.valueName != nil && unread.popFirst() == nil { return (option.subject, []) }
    }
    if current.text.hasPrefix("-") && !current.isQuoted && !current.text.contains(":") {
      return (.choice(options.map(\.name)), [])
    }
    guard let operands = verb?.operands else { return (name == nil ? .verb : .other, []) }
    if plain.count < operands.count { return (operands[plain.count].subject, []) }
    guard let last = operands.last, last.place == .rest else { return (.other, []) }
    return (last.subject, last.isOneName ? Array(plain.dropFirst(operands.count - 1)) : [])
  }

  /// The candidates that begin with what was typed, in any letter case.
  func matches(for subject: Subject, beginning typed: String) -> [String] {
    let key: String = Folding.key(typed)
    // A name with a control code in it can be neither shown nor typed.
    return Set((try? candidates(subject, typed)) ?? []).filter {
      Folding.key($0).utf8.starts(with: key.utf8) && StyledText($0).plain == $0
    }.sorted()
  }

  private func candidates(_ subject: Subject, _ typed: String) throws -> [String] {
    switch subject {
    case .verb: return shell.program.verbs.map(\.name)
    case .choice(let choices): return choices
    case .tag: return try shell.context.notebook.tags().map(\.name)
    case .moment: return try shell.context.document.marks()
    case .folder: return try shell.context.notebook.notes().flatMap(\.path.ancestors).map(\.description)
    case .attachment: return try shell.context.attachments(of: shell.context.openNote).map(\.name)
    case .file: return try files(beginning: typed)
    case .other: return []
    case .query:
      return try candidates(.tag, typed).map { "tag:" + $0 }
        + candidates(.folder, typed).map { "in:" + $0 }
        + Query.states.keys.map { "is:" + $0 }
    case .note:
      // One name for each note. If several notes share it, the error lists their paths, which complete too.
      let notes: [NoteSummary] = try shell.context.notebook.notes()
      let key: String = Folding.key(typed)
      return notes.compactMap { note in
        [note.title, note.path.stem, note.path.description].first { Folding.key($0).hasPrefix(key) }
      }
    }
  }

  private func files(beginning typed: String) throws -> [String] {
    let folder: String = typed.utf8.lastIndex(of: UInt8(ascii: "/")).map { String(utf8: typed.utf8[...$0]) } ?? ""
    var paths: [String] = []
    try Disk.forEachEntry(in: shell.expand(folder.isEmpty ? "." : folder)) { name, status in
      if name[0] != UInt8(ascii: ".") || typed.hasPrefix(folder + ".") {
        paths.append(folder + String(cString: name) + (status.isFolder ? "/" : ""))
      }
    }
    return paths
  }
}
