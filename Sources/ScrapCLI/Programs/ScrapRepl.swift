/// Kept until the process ends, because freeing a long listing takes a tenth of the time of making it.
private nonisolated(unsafe) var onlyReport: Report?

/// The whole of `scrap-repl`. `makeReader` is called only for a prompt.
package func runScrapRepl(makeReader: () -> any LineReader) -> Never {
  Program.repl.main { words, console in
    var path: String? = Program.repl.takeOperand(from: &words)
    if path == Verb.help.name, try Disk.status(of: Verb.help.name) == nil {
      path = nil
      words.insert(Word(text: Verb.help.name), at: 0)
    }
    let verb: Verb?
    var arguments: Arguments
    do { (verb, arguments) = try Program.repl.command(from: &words) } catch {
      if let path { try refuseCommand(asDocument: path) }
      throw error
    }
    let shell = try Shell(.repl, arguments, console: console)
    if let report = try shell.answer(arguments, about: verb)
      ?? (verb?.needs == .nothing ? verb.map { try shell.run($0, arguments) } : nil)
    {
      try console.show(report, asJSON: shell.printsJSON)
      return 0
    }
    guard
      let path = path
        ?? (InputLines.isTerminal ? PromptMemory.lastDocument(cacheFolder: shell.context.options.cacheFolder) : nil)
    else {
      throw UsageError("which document?", hint: "\"scrap-repl Trip.scrap\" opens one, or makes it")
    }
    let isMissing: Bool = try (verb == nil || verb?.needs == .documentOrNew) && Disk.status(of: path) == nil
    if isMissing && !arguments.has(.dryRun) {
      if verb == nil { try refuseCommand(asDocument: path) }
      _ = try Notebook(at: path, options: shell.context.options)
      console.notice("Made \(path)")
    }
    if verb == nil, let author = arguments.words(of: .author)?.last { shell.context.author = author.text }
    shell.context.options.followsChanges = verb == nil && InputLines.isTerminal
    if isMissing && arguments.has(.dryRun) {
      shell.context.open(
        try Document(inMemory: FileTree(), manifest: Manifest(title: path, type: Manifest.notebookType)))
    } else {
      try shell.context.open(path)
    }

    var status: Int32 = 0
    if let verb {
      if arguments.wantsText(for: verb) {
        if InputLines.isTerminal { console.notice("Type or paste the text, then Ctrl-D.") }
        arguments.body = try shell.input.rest()
      }
      let report: Report = try shell.run(verb, arguments)
      onlyReport = report
      try console.show(report, asJSON: shell.printsJSON)
    } else if InputLines.isTerminal {
      let prompt = try Prompt(shell, at: path, reader: makeReader())
      PromptMemory.setLastDocument(path, cacheFolder: shell.context.options.cacheFolder)
      try prompt.run()
      return 0
    } else {
      var script = Script(shell)
      status = script.run()
    }
    guard status == 0, let group = try shell.context.document.openGroups.first else { return status }
    throw ScrapError(
      .invalid, "the group \"\(group)\" was never committed, so none of it was saved",
      hint: "end it with \"commit\" in the same script")
  }
}

/// Throws if the word that stands in the document's place is the name of a command, and of no file.
private func refuseCommand(asDocument word: String) throws {
  guard Program.repl.verbs.contains(where: { $0.name == word }), try Disk.status(of: word) == nil else { return }
  throw UsageError("\"\(word)\" is a command, and the document comes first", hint: "scrap-repl DOC \(word)")
}
