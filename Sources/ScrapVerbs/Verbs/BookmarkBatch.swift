/// The bookmarks that one command makes, with what it could fetch of their pages.
struct BookmarkBatch {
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

  mutating func add(_ addresses: [SharedAddress]) throws {
    var given: Set<String> = []
    var reached: Set<String> = []
    for (address, known) in zip(addresses, try context.notebook.bookmarks(of: addresses.map(\.url))) {
      let url: String = address.url
      let key: String = Bookmark.key(for: url)
      guard !reached.contains(key), given.insert(key).inserted else { continue }
      if let known {
        pointOut(known, for: url)
        continue
      }
      var page: WebPage? = attempt(url, "the page") { try WebPage(withoutPicture: url, options: $0) }
      if let final = page?.url, case let finalKey = Bookmark.key(for: final), finalKey != key {
        guard !given.contains(finalKey) else { continue }
        reached.insert(finalKey)
        if let other = try context.notebook.bookmarks(of: [final])[0] {
          guard other.url.map(Bookmark.key) != finalKey else {
            pointOut(other, for: "\(url) leads to \(final), which")
            continue
          }
          // Different pages may both lead to one that asks for a password.
          remarks.append("\(url) leads to the same page as \(other.path)")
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
    remarks.append("\(subject) is already bookmarked, in \(bookmark.path)")
  }

  /// Once the user has interrupted one fetch, the rest are saved without theirs.
  @discardableResult
  private mutating func attempt<Value>(_ url: String, _ what: String, _ work: (FileOptions) throws -> Value) -> Value? {
    guard fetches else { return nil }
    context.client.willFetch(what, from: url)
    do { return try work(context.options.files) } catch {
      fetches = !(error is Interruption)
      context.client.didGiveUpFetch()
      remarks.append("Saved \(url) without \(what): \(fetches ? "\(error)" : "interrupted")")
      return nil
    }
  }
}
