/// Offers what the word before the cursor could be, going by the verb table.
struct Completer {
  let shell: Shell

  func complete(_ line: String) -> (start: Int, candidates: [String]) {
    var words: [Word] = Word.split(line, closesQuote: true)
    let isInWord: Bool = Word.split(line + "x", closesQuote: true).count == words.count
    let current: Word = (isInWord ? words.popLast() : nil) ?? Word(text: "", offset: line.utf8.count)
    let typed: String = Folding.key(current.text)
    let matches: [String] = ((try? candidates(for: current, after: words)) ?? []).filter {
      Folding.key($0).utf8.starts(with: typed.utf8)
    }
    // A name with a control code in it can be neither shown nor typed.
    let printable: [String] = Set(matches).filter { StyledText($0).plain == $0 }.sorted()
    if current.text.hasPrefix("-") && !current.isQuoted { return (current.offset, printable) }
    // If one needs quotes then all get them, so that they still begin alike.
    let needsQuotes: Bool = current.isQuoted || printable.contains { Word.quoting($0) != $0 }
    return (current.offset, printable.map { !needsQuotes || Word.quoting($0) != $0 ? Word.quoting($0) : "\"\($0)\"" })
  }

  private func candidates(for current: Word, after words: [Word]) throws -> [String] {
    guard let first = words.first else { return try candidates(.verb, current.text) }
    let verb: Verb = try shell.program.verb(named: first.text)
    var (rest, operandCount): (ArraySlice<Word>, Int) = (words.dropFirst(), 0)
    while let word = rest.popFirst() {
      guard word.looksLikeOption, let option = verb.options.first(where: { $0.spellings.contains(word.text) }) else {
        operandCount += 1
        continue
      }
      if option.valueName != nil && rest.popFirst() == nil { return try candidates(option.subject, current.text) }
    }
    if current.text.hasPrefix("-") && !current.isQuoted { return (verb.options + [.json]).map(\.name) }
    let operand: Operand? =
      verb.operands.dropFirst(operandCount).first ?? verb.operands.last.flatMap { $0.count == .many ? $0 : nil }
    return try operand.map { try candidates($0.subject, current.text) } ?? []
  }

  private func candidates(_ subject: Subject, _ typed: String) throws -> [String] {
    switch subject {
    case .verb: return shell.program.verbs.map(\.name)
    case .choice(let choices): return choices
    case .tag: return try shell.notebook.tags().map(\.name)
    case .moment: return try shell.document.marks()
    case .folder: return try shell.notebook.notes().flatMap(\.path.ancestors).map(\.description)
    case .attachment: return try shell.attachments(of: shell.openNote).map(\.name)
    case .file: return try files(beginning: typed)
    case .other: return []
    case .query:
      return try candidates(.tag, typed).map { "tag:" + $0 }.filter { Word.quoting($0) == $0 }
        + candidates(.folder, typed).map { "in:" + $0 }.filter { Word.quoting($0) == $0 }
        + Query.states.keys.map { "is:" + $0 }
    case .note:
      // A title that several notes share would only be refused, so those go by their paths.
      let notes: [NoteSummary] = try shell.notebook.notes()
      let titles: [String] = Dictionary(grouping: notes) { Folding.key($0.title) }.values.flatMap {
        $0.count == 1 ? [$0[0].title] : $0.map(\.path.description)
      }
      let key: String = Folding.key(typed)
      return titles.contains { Folding.key($0).hasPrefix(key) } ? titles : notes.map(\.path.description)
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

extension Shell {
  /// A path with a leading "~/" replaced, which no shell has done for a line at the prompt.
  func expand(_ path: String) -> String {
    path.hasPrefix("~/") ? console.variable("HOME").map { $0 + path.dropFirst() } ?? path : path
  }
}
