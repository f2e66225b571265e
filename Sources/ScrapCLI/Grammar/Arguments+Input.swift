extension Arguments {
  /// The values that the words give a verb. `expand` is applied to each path.
  func input(for verb: Verb, expand: (String) -> String = { $0 }) -> Input {
    var input = Input()
    for parameter in verb.operands + verb.options {
      guard let words = words(of: parameter), !(parameter.readsBody && body != nil) else { continue }
      let texts: [String] = words.map { parameter.subject == .file ? expand($0.text) : $0.text }
      switch parameter.kind {
      case .flag: input.set(parameter, to: .flag)
      case .list: input.set(parameter, to: .list(texts, joined: Word.join(words)))
      case .query: input.set(parameter, to: .query(QueryText(parts: texts) { try query(hasMatches: $0) }))
      case .text, .number:
        input.set(parameter, to: .text(parameter.place == .rest ? Word.join(words) : texts.last ?? ""))
      }
    }
    // An empty text counts only if "-" asked for it. Otherwise a forgotten text would empty a note.
    if let body, let first = verb.operands.first, !body.isEmpty || has(first) {
      input.set(verb.body ?? first, to: .text(body))
    }
    return input
  }
}
