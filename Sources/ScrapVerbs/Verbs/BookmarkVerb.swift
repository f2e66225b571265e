extension AnyParameter {
  fileprivate static let url = Parameter<String>("URL", readsBody: true, summary: "The page's address.")
  fileprivate static let title = Parameter<String?>("TITLE", .rest, summary: "A title in place of the page's own.")
  fileprivate static let lines = Parameter<String?>(
    "TEXT", .body, summary: "Lines with addresses, in place of one address and its title.")
  fileprivate static let folder = Parameter<String?>(
    option: "--in", value: "FOLDER", .folder, summary: "Put new bookmarks in this folder.")
  fileprivate static let tags = Parameter<[String]>(
    option: "--tag", value: "NAME", .tag,
    summary: "Tag each bookmark, also one that is already there. It may be repeated.")
  fileprivate static let offline = Parameter<Bool>(
    option: "--offline", summary: "Save the address without fetching the page.")
  fileprivate static let screenshot = Parameter<Bool>(
    option: "--screenshot", summary: "Attach a screenshot, taken by headless Chromium.")
}

extension Verb {
  static let bookmark = Verb(
    "bookmark", .url, .title, body: .lines,
    summary: "Save a link, with its page's title, description and picture.",
    details:
      "A page that cannot be fetched is bookmarked all the same. With - as the URL, it takes the addresses in each line of the input, with the link's text or the other words as the title, and fetches eight at a time. An address that is already there, with or without tracking parameters such as utm_source, or that redirects to one, opens that bookmark instead.",
    options: [.folder, .tags, .offline, .screenshot], example: "--offline https://example.com/ferries Ferry times",
    effect: .writes,
    needs: .documentOrNew, waits: true
  ) { input, context in
    if input[.offline] && input[.screenshot] {
      throw UsageError.conflicting("--offline", "--screenshot")
    }
    if input.has(.url) && input.has(.lines) { throw UsageError.conflicting("an address", "a text") }
    var batch = BookmarkBatch(
      context, fetches: !input[.offline], takesScreenshots: input[.screenshot])
    let wanted: [SharedAddress] = try input[.lines].map { try batch.addresses(in: $0) } ?? [address(input)]
    let folder = TreePath(folder: input[.folder] ?? "")
    let tags: [String] = input[.tags]
    // A folder or a tag that no note could have is refused before the wait.
    var trial = FileTree()
    _ = try trial.noteFolder(named: folder)
    try TagNotes([], with: tags).perform(on: &trial)
    try batch.add(wanted, in: folder)
    let commands: [NewBookmark] = batch.commands
    let name: String = commands.count == 1 ? commands[0].name : "Bookmark \(commands.count.counting("link"))"
    let existing: [TreePath] = batch.existing
    let edit = Edit(commands.isEmpty && !tags.isEmpty ? TagNotes(existing, with: tags).name : name) { files in
      let added: [TreePath] = try commands.map { try $0.run(on: &files) }
      if !tags.isEmpty { try TagNotes(added + existing, with: tags).perform(on: &files) }
    }
    let isOne: Bool = commands.count + batch.existing.count == 1
    let change: ChangeResult = try context.perform(edit, input, opensResult: isOne && !commands.isEmpty)
    // The next command is meant for the bookmark, never for the note that was open before.
    if !input[.dryRun], !isOne || commands.isEmpty { context.state.openNote = isOne ? batch.existing.first : nil }
    return BookmarkResult(change: change, existing: batch.existing, remarks: batch.remarks)
  }

  private static func address(_ input: Input) throws -> SharedAddress {
    guard let address = SharedAddress(typed: input[.url], title: input[.title]) else {
      throw ScrapError(.invalid, "\"\(input[.url])\" is not an address", hint: BookmarkBatch.hint)
    }
    return address
  }
}
