import Synchronization

/// Where each note and attachment of a document goes in a site.
final class SiteLayout: PageLayout, Sendable {
  /// An attachment's place in the site.
  struct File: Sendable {
    let path: TreePath
    /// The `extension` of the original, in lower case.
    let kind: String
  }

  static let index: TreePath = "index.html"
  static let style: TreePath = "style.css"

  /// What a browser or a common server would run, rather than show or download.
  private static let liveKinds: Set<String> = [
    "htm", "html", "shtm", "shtml", "ehtml", "xht", "xhtm", "xhtml", "mht", "mhtml", "svg", "svgz", "xml", "xsl",
    "xslt",
    "xbl", "xsd", "rss", "atom", "rdf", "js", "mjs", "php", "phtml", "phar", "asp", "aspx", "jsp", "cgi",
  ]

  let job: ExportJob
  /// In order.
  let notes: [TreePath]
  let pages: [TreePath: TreePath]
  let files: [TreePath: File]
  let katex: KaTeX?
  private let embeddedSize: Atomic<Int> = Atomic(0)
  private let knownHeadings: Mutex<[TreePath: Headings]> = Mutex([:])

  init(_ job: ExportJob, katex: KaTeX?) throws {
    let selection = try SiteSelection(job)
    var pages: [TreePath: TreePath] = [:]
    var files: [TreePath: File] = [:]
    var names = ExportNames()
    for note in selection.notes {
      pages[note] = try names.claim(note.stem + ".html", in: TreePath("notes/\(note)").parent)
    }
    for path in selection.attachments {
      // The name is judged as it will be written: "a.html." loses its last dot.
      let name = TreePath(PortableName.fileName(path.name))
      let kind: String = name.extension.lowercased()
      let isLive: Bool = try Self.liveKinds.contains(kind) || Self.looksLikeMarkup(job.files.content(at: path), kind)
      let place: TreePath = try names.claim("\(name)\(isLive ? ".txt" : "")", in: TreePath("files/\(path)").parent)
      files[path] = File(path: place, kind: kind)
    }
    self.job = job
    self.katex = katex
    notes = selection.notes
    self.pages = pages
    self.files = files
  }

  var source: FileTree { job.files }
  var resolver: LinkResolver { job.links }

  func page(of note: TreePath) -> TreePath? { pages[note] }
  func file(of attachment: TreePath) -> File? { files[attachment] }
  func shownNote(at path: TreePath) throws -> Note { try job.shownNote(at: path) }

  func headings(of note: TreePath) -> Headings? {
    if let known = knownHeadings.withLock({ $0[note] }) { return known }
    guard let body = try? NoteBody(job.shownNote(at: note), limits: job.files.limits) else { return nil }
    let headings: Headings = body.headings
    knownHeadings.withLock { $0[note] = headings }
    return headings
  }

  /// Whether the site can take this many more bytes of embedded files. All its pages are in memory at once.
  func reserve(_ size: Int) -> Bool { embeddedSize.add(size, ordering: .relaxed).newValue < 512 << 20 }

  /// The relative URL of a file of the site, as seen from a page.
  static func address(of path: TreePath, from page: TreePath) -> String {
    String(repeating: "../", count: page.ancestors.count) + path.description.urlEncoded
  }

  /// Browsers guess the type of a file whose extension they do not know.
  private static func looksLikeMarkup(_ content: FileContent, _ kind: String) throws -> Bool {
    try kind != "txt" && Charset.decode(content.prefix(1024)).trimmed.utf8.first == UInt8(ascii: "<")
  }
}
