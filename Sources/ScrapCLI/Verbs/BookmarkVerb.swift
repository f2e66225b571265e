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
      "A page that cannot be fetched is bookmarked all the same. With - as the URL, it takes the addresses in each line of the input, with the link's text or the other words as the title. An address that is already there, or that redirects to one, opens that bookmark instead.",
    options: [.offline, .screenshot], example: "--offline https://example.com/ferries Ferry times", effect: .writes,
    needs: .documentOrNew, waits: true
  ) { arguments, shell in
    if arguments.has(.offline) && arguments.has(.screenshot) {
      throw UsageError.conflicting("--offline", "--screenshot")
    }
    var batch: BookmarkBatch = BookmarkBatch(
      shell, fetches: !arguments.has(.offline), takesScreenshots: arguments.has(.screenshot))
    let wanted: [SharedAddress] = try arguments.input.map { try batch.addresses(in: $0) } ?? [address(arguments)]
    try batch.add(wanted)
    let commands: [NewBookmark] = batch.commands
    let name: String = commands.count == 1 ? commands[0].name : "Bookmark \(commands.count.counting("link"))"
    let edit: Edit = Edit(name) { files in for command in commands { try command.perform(on: &files) } }
    let isOne: Bool = commands.count + batch.existing.count == 1
    var report: Report = try shell.perform(edit, arguments, opensResult: isOne).adding(fields: [
      "existing": batch.existing
    ])
    // The next command is meant for the bookmark, never for the note that was open before.
    if !arguments.has(.dryRun), !isOne || commands.isEmpty { shell.state.openNote = isOne ? batch.existing.first : nil }
    report.notices += batch.notices
    return report
  }

  private static func address(_ arguments: Arguments) throws -> SharedAddress {
    guard let address = SharedAddress(typed: arguments["URL"], title: arguments.optional("TITLE")) else {
      throw ScrapError(.invalid, "\"\(arguments["URL"])\" is not an address", hint: BookmarkBatch.hint)
    }
    return address
  }
}

/// The bookmarks that one command makes, with what it could fetch of their pages.
private struct BookmarkBatch {
  static let hint: String = "write it in full, as in https://example.com/page"

  private(set) var commands: [NewBookmark] = []
  /// The bookmarks that were there already.
  private(set) var existing: [TreePath] = []
  private(set) var notices: [String] = []
  private let shell: Shell
  private let takesScreenshots: Bool
  private var fetches: Bool

  init(_ shell: Shell, fetches: Bool, takesScreenshots: Bool) {
    (self.shell, self.fetches, self.takesScreenshots) = (shell, fetches, takesScreenshots)
  }

  mutating func addresses(in text: String) throws -> [SharedAddress] {
    var addresses: [SharedAddress] = []
    for (number, line) in zip(1..., text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)) {
      let found: [SharedAddress] = SharedAddress.all(inLine: String(line))
      if found.isEmpty, !line.allSatisfy(\.isWhitespace) {
        notices.append("Skipped line \(number) of the input, which has no address")
      }
      addresses += found
    }
    if addresses.isEmpty, !notices.isEmpty { throw ScrapError(.invalid, "the input has no address", hint: Self.hint) }
    return addresses
  }

  mutating func add(_ addresses: [SharedAddress]) throws {
    var (given, reached): (Set<String>, Set<String>) = ([], [])
    for (address, known) in zip(addresses, try shell.notebook.bookmarks(of: addresses.map(\.url))) {
      let (url, key): (String, String) = (address.url, Bookmark.key(for: address.url))
      guard !reached.contains(key), given.insert(key).inserted else { continue }
      if let known {
        pointOut(known, for: url)
        continue
      }
      var page: WebPage? = attempt(url, "the page") { try WebPage(withoutPicture: url, options: $0) }
      if let final = page?.url, case let finalKey = Bookmark.key(for: final), finalKey != key {
        guard !given.contains(finalKey) else { continue }
        reached.insert(finalKey)
        if let other = try shell.notebook.bookmarks(of: [final])[0] {
          guard other.url.map(Bookmark.key) != finalKey else {
            pointOut(other, for: "\(url) leads to \(final), which")
            continue
          }
          // Different pages may both lead to one that asks for a password.
          notices.append("\(url) leads to the same page as \(other.path)")
        }
      }
      if page?.pictureURL != nil { attempt(url, "its picture") { try page?.fetchPicture(options: $0) } }
      let screenshot: FileContent? =
        takesScreenshots ? attempt(url, "a screenshot") { try WebPage.screenshot(url, options: $0) } : nil
      let pictures: [NewAttachment?] = [
        page?.picture, screenshot.map { NewAttachment(name: "screenshot.png", content: $0) },
      ]
      commands.append(
        NewBookmark(
          url: url, title: address.title ?? page?.title, description: page?.summary, finalURL: page?.url,
          pictures: pictures.compactMap(\.self)))
    }
  }

  private mutating func pointOut(_ bookmark: NoteSummary, for subject: String) {
    if !existing.contains(bookmark.path) { existing.append(bookmark.path) }
    notices.append("\(subject) is already bookmarked, in \(bookmark.path)")
  }

  /// Once the user has interrupted one fetch, the rest are saved without theirs.
  @discardableResult
  private mutating func attempt<Value>(_ url: String, _ what: String, _ work: (FileOptions) throws -> Value) -> Value? {
    guard fetches else { return nil }
    if shell.console.errors.isInteractive { shell.console.notice(StyledText("Fetching \(what): \(url)", .dim)) }
    do { return try work(shell.options.files) } catch {
      fetches = !(error is Interruption)
      shell.console.expectInterruption()
      notices.append("Saved \(url) without \(what): \(fetches ? "\(error)" : "interrupted")")
      return nil
    }
  }
}
