import Synchronization

/// The bookmarks that one command makes, with what it could fetch of their pages.
struct BookmarkBatch {
  /// A new address, with what has been fetched for it so far.
  private struct Draft: Sendable {
    let address: SharedAddress
    var page: WebPage?
    var pictures: [NewAttachment] = []
  }

  static let hint: String = "write it in full, as in https://example.com/page"

  private(set) var commands: [NewBookmark] = []
  /// The bookmarks that were there already.
  private(set) var existing: [TreePath] = []
  private(set) var remarks: [String] = []
  private let context: Context
  private let takesScreenshots: Bool
  private var fetches: Bool

  init(_ context: Context, fetches: Bool, takesScreenshots: Bool) {
    self.context = context
    self.fetches = fetches
    self.takesScreenshots = takesScreenshots
  }

  mutating func addresses(in text: String) throws -> [SharedAddress] {
    var addresses: [SharedAddress] = []
    for (number, line) in zip(1..., text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)) {
      let found: [SharedAddress] = SharedAddress.all(inLine: String(line))
      if found.isEmpty, !line.allSatisfy(\.isWhitespace) {
        remarks.append("Skipped line \(number) of the input, which has no address")
      }
      addresses += found
    }
    if addresses.isEmpty, !remarks.isEmpty { throw ScrapError(.invalid, "the input has no address", hint: Self.hint) }
    return addresses
  }

  mutating func add(_ addresses: [SharedAddress], in folder: TreePath) throws {
    var given: Set<String> = []
    var new: [SharedAddress] = []
    for (address, known) in zip(addresses, try context.notebook.bookmarks(of: addresses.map(\.url)))
    where given.insert(Bookmark.key(for: address.url)).inserted {
      if let known { pointOut(known, for: address.url) } else { new.append(address) }
    }
    let pages: [WebPage?] = fetch("the page", of: new.map { Draft(address: $0) }) { draft, options in
      try WebPage(withoutPicture: draft.address.url, options: options)
    }
    var drafts: [Draft] = try distinct(zip(new, pages).map { Draft(address: $0, page: $1) })

    let pictured: [Int] = drafts.indices.filter { drafts[$0].page?.pictureURL != nil }
    let pictures: [NewAttachment??] = fetch("its picture", of: pictured.map { drafts[$0] }) { draft, options in
      var page: WebPage? = draft.page
      try page?.fetchPicture(options: options)
      return page?.picture
    }
    for case (let index, let picture??) in zip(pictured, pictures) { drafts[index].pictures.append(picture) }
    // A browser keeps all cores busy by itself.
    let screenshots: [FileContent?] = fetch("a screenshot", of: takesScreenshots ? drafts : [], width: 1) {
      try WebPage.screenshot($0.address.url, options: $1)
    }
    for case (let index, let content?) in screenshots.enumerated() {
      drafts[index].pictures.append(NewAttachment(name: "screenshot.png", content: content))
    }
    commands += drafts.map {
      NewBookmark(
        url: $0.address.url, title: $0.address.title ?? $0.page?.title, description: $0.page?.summary,
        finalURL: $0.page?.url, pictures: $0.pictures, in: folder)
    }
  }

  /// The drafts without those that redirects have shown to be an earlier one, or a bookmark of the document.
  private mutating func distinct(_ drafts: [Draft]) throws -> [Draft] {
    var given: Set<String> = []
    var reached: Set<String> = []
    return try drafts.filter { draft in
      let url: String = draft.address.url
      let key: String = Bookmark.key(for: url)
      guard !reached.contains(key) else { return false }
      given.insert(key)
      guard let final = draft.page?.url, case let finalKey = Bookmark.key(for: final), finalKey != key else {
        return true
      }
      guard !given.contains(finalKey) else { return false }
      reached.insert(finalKey)
      guard let other = try context.notebook.bookmarks(of: [final])[0] else { return true }
      guard other.url.map(Bookmark.key) != finalKey else {
        pointOut(other, for: "\(url) leads to \(final), which")
        return false
      }
      // Different pages may both lead to one that asks for a password.
      remarks.append("\(url) leads to the same page as \(other.path)")
      return true
    }
  }

  private mutating func pointOut(_ bookmark: NoteSummary, for subject: String) {
    if !existing.contains(bookmark.path) { existing.append(bookmark.path) }
    remarks.append("\(subject) is already bookmarked, in \(bookmark.path)")
  }

  /// Fetches something for each draft, side by side. Once the user has interrupted, the rest are saved without theirs.
  private mutating func fetch<Value: Sendable>(
    _ what: String, of drafts: [Draft], width: Int = 8, _ work: @escaping @Sendable (Draft, FileOptions) throws -> Value
  ) -> [Value?] {
    guard fetches else { return drafts.map { _ in nil } }
    let options: FileOptions = context.options.files
    // The lock lets one thread at a time speak to the client, while this one waits.
    nonisolated(unsafe) let client: any Client = context.client
    let turn = Mutex<Void>(())
    let results: [Result<Value, any Error>] = options.overlappingMap(drafts, width: width) { draft in
      Result {
        try turn.withLock { _ in
          try options.report("Fetching", 0, of: 1)
          client.willFetch(what, from: draft.address.url)
        }
        return try work(draft, options)
      }
    }
    for case (let draft, .failure(let error)) in zip(drafts, results) {
      if error is Interruption { fetches = false }
      client.didGiveUpFetch()
      remarks.append(
        "Saved \(draft.address.url) without \(what): \(error is Interruption ? "interrupted" : "\(error)")")
    }
    return results.map { try? $0.get() }
  }
}
