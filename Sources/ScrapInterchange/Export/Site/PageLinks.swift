/// Works out where the links of one page lead, and keeps track of its anchors and embeds.
final class PageLinks {
  /// Where a link leads. Without an address, it leads nowhere safe in or out of the site.
  struct Target {
    var address: String?
    /// The note or attachment in the document.
    var path: TreePath?
    var heading: String?
  }

  private static let pictureKinds: Set<String> = ["png", "jpg", "jpeg", "gif", "webp", "avif", "bmp", "ico"]
  private static let audioKinds: Set<String> = ["mp3", "m4a", "wav", "ogg", "opus", "flac"]
  private static let videoKinds: Set<String> = ["mp4", "webm", "mov", "ogv"]

  /// The first picture shown, in the site.
  private(set) var firstPicture: TreePath?
  private let layout: SiteLayout
  private let page: TreePath
  private var anchors: [String: Int] = [:]
  /// The embeds that are being rendered, outermost first.
  private var embedding: [String] = []
  /// How many more bytes may be copied into the page. Notes that embed each other could otherwise multiply.
  private var room: Int = 8 << 20

  init(page: TreePath, layout: SiteLayout) {
    self.page = page
    self.layout = layout
  }

  var limits: Limits { layout.job.files.limits }

  func target(of destination: String, in note: TreePath) -> Target {
    if let address = destination.safeAddress { return Target(address: address) }
    return LinkAddress(destination).map { target(at: $0, in: note) } ?? Target()
  }

  func target(at address: LinkAddress, in note: TreePath) -> Target {
    guard let path = layout.job.links.resolve(address, from: note),
      let place = layout.pages[path] ?? layout.files[path]?.path
    else { return Target() }
    let isNote: Bool = layout.pages[path] != nil
    // A wiki link may name the headings above the one that it means. Other files have fragments such as "page=2".
    let heading: String? = isNote ? address.heading?.fields(separatedBy: "#").last : nil
    let fragment: String = (isNote ? heading.map(Self.anchor) : address.heading).map { "#" + $0.urlEncoded } ?? ""
    return Target(address: SiteLayout.address(of: place, from: page) + fragment, path: path, heading: heading)
  }

  /// The id for a heading, numbered as GitHub does if it repeats. An embedded heading gets none.
  func claimAnchor(for heading: String) -> String? {
    guard embedding.isEmpty, let anchor = Self.anchor(for: heading).nonEmpty else { return nil }
    let earlier: Int = anchors[anchor, default: 0]
    anchors[anchor] = earlier + 1
    return earlier == 0 ? anchor : "\(anchor)-\(earlier)"
  }

  /// The element that shows a picture or plays a recording. `size` is a width, or a width, "x" and a height.
  func media(for target: Target, label: String, size: String?) -> HTML? {
    guard let path = target.path, let file = layout.files[path], var source = target.address else { return nil }
    if Self.audioKinds.contains(file.kind) { return "<audio controls src=\"\(text: source)\"></audio>" }
    if Self.videoKinds.contains(file.kind) { return "<video controls src=\"\(text: source)\"></video>" }
    if file.kind == "svg", take(path), let drawing = try? layout.job.files.bytes(at: path) {
      // Within a picture a drawing cannot run script. As a file of the site it could.
      source = "data:image/svg+xml;base64," + Data(drawing).base64EncodedString()
    } else if Self.pictureKinds.contains(file.kind) {
      firstPicture = firstPicture ?? file.path
    } else {
      return nil
    }
    let width: HTML = size?.fields(separatedBy: "x").first.flatMap { UInt16($0) }.map { " width=\"\(Int($0))\"" } ?? ""
    return "<img src=\"\(text: source)\" alt=\"\(text: label)\"\(width)>"
  }

  /// A note or one of its sections, to show within this page. It is `nil` where only a link will do.
  func embeddedNote(_ target: Target) -> HTML? {
    guard let path = target.path, let address = target.address, layout.pages[path] != nil,
      embedding.count < 3, !embedding.contains(address), take(path),
      let note = try? Note(at: path, in: layout.job.files),
      let body = try? NoteBody(note, limits: limits),
      let shown = target.heading.map({ Self.section($0, of: body) }) ?? body.rest
    else { return nil }
    embedding.append(address)
    defer { embedding.removeLast() }
    guard let html = try? NoteRenderer(shown, of: path, links: self).html else { return nil }
    return """
      <aside><p class="details"><a href="\(text: address)">\(text: note.title)</a></p>
      \(html)</aside>

      """
  }

  /// Whether a file fits into what room is left. Even an empty one takes some, which bounds the number of embeds.
  private func take(_ path: TreePath) -> Bool {
    guard let size = try? layout.job.files.content(at: path).size, size <= room else { return false }
    room -= size + 32_768
    return layout.reserve(size + 1024)
  }

  /// A heading's text and the fragment that GitHub makes of it both give the same anchor.
  private static func anchor(for heading: String) -> String {
    heading.trimmed.lowercased().filter { $0.isLetter || $0.isNumber || " -_".contains($0) }
      .replacingBytes(" ", with: "-")
  }

  /// From a heading up to the next one that is as high.
  private static func section(_ heading: String, of body: NoteBody) -> ArraySlice<Markdown.Event>? {
    if let title = body.heading, anchor(for: title.plainText) == anchor(for: heading) { return body.rest }
    let events: ArraySlice<Markdown.Event> = body.rest
    var start: (index: Int, level: Int)?
    var next: Int = events.startIndex
    while next < events.endIndex {
      let inside: ArraySlice<Markdown.Event> = events[(next + 1)...].enclosed
      if case .enterBlock(.heading(let level)) = events[next] {
        if let start, level <= start.level { break }
        if start == nil && anchor(for: inside.plainText) == anchor(for: heading) { start = (next, level) }
      }
      next = min(inside.endIndex + 1, events.endIndex)
    }
    return start.map { events[$0.index..<next] }
  }
}
