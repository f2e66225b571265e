/// What a web page says about itself, for a bookmark.
///
/// ```swift
/// let page = try WebPage.fetch("https://example.com/trains")
/// print(page.title ?? page.url)
/// ```
public struct WebPage: Sendable {
  private static let pageLimit: Int = 2 << 20

  /// Where the page was found, after any redirects.
  public let url: String
  /// The title on one line, or `nil` if the page has none or is not HTML.
  public private(set) var title: String?
  /// The page's own summary, on one line.
  public private(set) var summary: String?
  /// The preview that the page names, if that could be fetched and is a picture in PNG, JPEG, GIF, WebP or AVIF.
  ///
  /// Its name, such as "preview.png", agrees with its content.
  public private(set) var picture: NewAttachment?
  package private(set) var pictureURL: String?

  /// Fetches a page and its preview picture by running `curl`, over http and https only.
  ///
  /// The page may take 20 seconds and 10 redirects, and its first 2 MB are read. The picture may take as long again
  /// and hold 8 MB. `options.onProgress` is called throughout, and interrupts by throwing.
  ///
  /// - Throws: `ScrapError` with the code `invalid` if the address is not http or https, `notFound` if there is no such
  ///   page or `curl` is not installed, `unsupported` if the server refuses, or `system` if the transfer fails.
  public static func fetch(_ url: String, options: FileOptions = FileOptions()) throws -> WebPage {
    try WebPage(url, curl: Curl(options: options))
  }

  /// Fetches the page at a URL, as for an address given as text.
  ///
  /// - Throws: What fetching an address given as text throws.
  public static func fetch(_ url: URL, options: FileOptions = FileOptions()) throws -> WebPage {
    try fetch(url.absoluteString, options: options)
  }

  /// A PNG picture of the top of a page, 1280 by 800 pixels, taken by running Chromium or Chrome without a window.
  ///
  /// The browser gets a profile that is thrown away, and 45 seconds. `options.onProgress` interrupts by throwing.
  package static func screenshot(_ url: String, options: FileOptions = FileOptions()) throws -> FileContent {
    try screenshot(url, browser: Browser(options: options))
  }

  static func screenshot(_ url: String, browser: Browser) throws -> FileContent {
    // A browser would take a picture of its own error page.
    if case .failure(let error) = try Curl(options: browser.options).get(url, limit: 0), error.code != .unsupported {
      throw error
    }
    return FileContent(try browser.screenshot(of: url))
  }

  /// The first half of a fetch, for a caller that keeps the page if the second is interrupted.
  package init(withoutPicture address: String, options: FileOptions) throws {
    self.init(try Curl(options: options).get(address, limit: Self.pageLimit).get())
  }

  package mutating func fetchPicture(options: FileOptions) throws { try fetchPicture(curl: Curl(options: options)) }

  init(_ address: String, curl: Curl) throws {
    self.init(try curl.get(address, limit: Self.pageLimit).get())
    try fetchPicture(curl: curl)
  }

  private init(_ response: Response) {
    url = response.url
    guard response.isHTML else { return }
    let head = PageHead(response)
    title = head.title
    summary = head.description
    pictureURL = head.pictureURL
  }

  private mutating func fetchPicture(curl: Curl) throws {
    guard let address = pictureURL, case .success(let reply) = try curl.get(address, limit: 8 << 20),
      reply.isWhole, let kind = Self.pictureExtension(of: reply.body)
    else { return }
    picture = NewAttachment(name: "preview.\(kind)", content: FileContent(reply.body))
  }

  /// Goes by the content, since servers label anything as a picture. SVG is left out because it can hold script.
  static func pictureExtension(of bytes: Bytes) -> String? {
    func holds(_ text: String, at offset: Int) -> Bool { bytes.dropFirst(offset).starts(with: text.utf8) }
    if bytes.first == 0x89 && holds("PNG\r\n\u{1A}\n", at: 1) { return "png" }
    if bytes.starts(with: [0xFF, 0xD8, 0xFF]) { return "jpg" }
    if holds("GIF87a", at: 0) || holds("GIF89a", at: 0) { return "gif" }
    if holds("RIFF", at: 0) && holds("WEBP", at: 8) { return "webp" }
    return holds("ftypavif", at: 4) ? "avif" : nil
  }
}
