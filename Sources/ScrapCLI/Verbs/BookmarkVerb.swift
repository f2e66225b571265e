extension Option {
  fileprivate static let offline: Option = Option("--offline", summary: "Save the address without fetching the page.")
  fileprivate static let screenshot: Option = Option(
    "--screenshot", summary: "Attach a screenshot, taken by headless Chromium.")
}

extension Verb {
  static let bookmark: Verb = Verb(
    "bookmark", Operand.one("URL").orInput, Operand.text("TITLE").optional,
    summary: "Save a link, with its page's title, description and picture.",
    details:
      "A page that cannot be fetched is bookmarked all the same. With - as the URL, each line of the input is a URL and perhaps a title.",
    options: [.offline, .screenshot], example: "--offline https://example.com/ferries Ferry times", effect: .writes,
    needs: .documentOrNew, waits: true
  ) { arguments, shell in
    if arguments.has(.offline) && arguments.has(.screenshot) {
      throw UsageError.conflicting("--offline", "--screenshot")
    }
    let wanted: [(url: String, title: String?)] =
      try arguments.input.map(links(in:)) ?? [(address(arguments["URL"]), arguments.optional("TITLE"))]
    var known: [String: TreePath?] = [:]
    for note in try shell.notebook.notes(matching: Query("is:bookmark")) { known[key(note.url ?? "")] = note.path }

    var (commands, notices, mayFetch): ([NewBookmark], [String], Bool) = ([], [], !arguments.has(.offline))
    /// Once the user has interrupted one fetch, the rest are saved without theirs.
    func attempt<Value>(_ url: String, _ what: String, _ work: (String, FileOptions) throws -> Value) -> Value? {
      guard mayFetch else { return nil }
      if shell.console.errors.isInteractive { shell.console.notice(StyledText("Fetching \(what): \(url)", .dim)) }
      do { return try work(url, shell.options.files) } catch {
        mayFetch = !(error is Interruption)
        shell.console.expectInterruption()
        notices.append("Saved \(url) without \(what): \(mayFetch ? "\(error)" : "interrupted")")
        return nil
      }
    }
    for (url, title) in wanted {
      if let existing = known[key(url)] {
        if let existing { notices.append("\(url) is already bookmarked, in \(existing)") }
        continue
      }
      known[key(url)] = .some(nil)
      let page: WebPage? = attempt(url, "the page", WebPage.fetch)
      let screenshot: FileContent? = arguments.has(.screenshot) ? attempt(url, "a screenshot", WebPage.screenshot) : nil
      let pictures: [NewAttachment?] = [
        page?.picture.map { .init(name: $0.name, content: $0.content) },
        screenshot.map { .init(name: "screenshot.png", content: $0) },
      ]
      commands.append(
        NewBookmark(
          url: url, title: title ?? page?.title, description: page?.summary, finalURL: page?.url,
          pictures: pictures.compactMap(\.self)))
    }
    let name: String = commands.count == 1 ? commands[0].name : "Bookmark \(commands.count.counting("link"))"
    let edit: Edit = Edit(name) { files in for command in commands { try command.perform(on: &files) } }
    var report: Report = try shell.perform(edit, arguments, opensResult: commands.count == 1)
    report.notices += notices
    return report
  }

  /// An address as a browser would take it: without a scheme, it is https.
  private static func address(_ text: String) throws -> String {
    let scheme: Substring = text.prefix { $0 != ":" }
    let hasPort: Bool =
      text.dropFirst(scheme.count + 1).first?.isNumber == true && (scheme.contains(".") || scheme == "localhost")
    if scheme.count < text.count, !hasPort, scheme.first?.isLetter == true,
      scheme.allSatisfy({ $0.isLetter || $0.isNumber || "+-.".contains($0) })
    {
      return text
    }
    guard text.contains(".") || hasPort, !text.contains(where: \.isWhitespace) else {
      throw ScrapError(
        .invalid, "\"\(text)\" is not an address", hint: "write it in full, as in https://example.com/page")
    }
    return "https://" + text
  }

  /// The first address in each line, with the other words as its title.
  private static func links(in text: String) throws -> [(url: String, title: String?)] {
    try text.split(whereSeparator: \.isNewline).map { $0.split(whereSeparator: \.isWhitespace) }.filter { !$0.isEmpty }
      .map { words in
        let place: Int = words.firstIndex { Bytes($0.utf8).firstOffset(of: Bytes("://".utf8)) != nil } ?? 0
        let title: String = (words[..<place] + words[(place + 1)...]).joined(separator: " ")
        return (try address(String(words[place])), title.isEmpty ? nil : title)
      }
  }

  /// A trailing slash, http for https, or capitals in the host make no other page.
  private static func key(_ url: String) -> String {
    guard let scheme = ["http://", "https://"].first(where: url.lowercased().hasPrefix) else { return url }
    let rest: Substring = url.dropFirst(scheme.count).dropLast(url.hasSuffix("/") ? 1 : 0)
    let host: Substring = rest.prefix { !"/?#".contains($0) }
    return "https://" + host.lowercased() + rest[host.endIndex...]
  }
}
