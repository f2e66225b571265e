/// Works out where the links of one page lead, and keeps track of its anchors and embeds.
final class PageLinks {
  /// Where a link leads. Without an address, it leads nowhere safe in or out of the site.
  struct Target {
    var address: String?
    /// The note or attachment in the document.
    var path: TreePath?
    /// What follows the link's "#", if it leads to a note.
    var heading: String?
  }

  private static let pictureKinds: Set<String> = ["png", "jpg", "jpeg", "gif", "webp", "avif", "bmp", "ico"]
  private static let audioKinds: Set<String> = ["mp3", "m4a", "wav", "ogg", "opus", "flac"]
  private static let videoKinds: Set<String> = ["mp4", "webm", "mov", "ogv"]

  /// The first picture shown, in the site.
  private(set) var firstPicture: TreePath?
  /// Whether the page or anything that it embeds has a formula.
  var hasFormulas: Bool = false
  private let layout: any PageLayout
  private let page: TreePath
  private var noteCount: Int = 0
  /// The embeds that are being rendered, outermost first.
  private var embedding: [String] = []
  /// How many more bytes may be copied into the page. Notes that embed each other could otherwise multiply.
  private var room: Int = 8 << 20

  init(page: TreePath, layout: any PageLayout) {
    self.page = page
    self.layout = layout
  }

  var limits: Limits { layout.source.limits }

  func target(of destination: String, in note: TreePath) -> Target {
    if let address = destination.safeAddress { return Target(address: address) }
    return LinkAddress(destination).map { target(at: $0, in: note) } ?? Target()
  }

  func target(at address: LinkAddress, in note: TreePath) -> Target {
    guard let path = layout.resolver.resolve(address, from: note),
      let place = layout.page(of: path) ?? layout.file(of: path)?.path
    else { return Target() }
    let isNote: Bool = layout.page(of: path) != nil
    let heading: String? = isNote ? address.heading?.trimmed.nonEmpty : nil
    // Other files have fragments such as "page=2".
    let fragment: String? = isNote ? heading.map { anchor(for: $0, in: path) } : address.heading
    return Target(
      address: SiteLayout.address(of: place, from: page) + (fragment.map { "#" + $0.urlEncoded } ?? ""), path: path,
      heading: heading)
  }

  /// What keeps the ids of one more note's footnotes apart from the others on the page.
  func claimPrefix() -> String {
    noteCount += 1
    return noteCount == 1 ? "" : "\(noteCount):"
  }

  /// The element that shows a picture or plays a recording. `size` is a width, or a width, "x" and a height.
  func media(for target: Target, label: String, size: String?) -> HTML? {
    guard let path = target.path, let file = layout.file(of: path), var source = target.address else { return nil }
    if Self.audioKinds.contains(file.kind) { return "<audio controls src=\"\(text: source)\"></audio>" }
    if Self.videoKinds.contains(file.kind) { return "<video controls src=\"\(text: source)\"></video>" }
    if file.kind == "svg", take(path), let drawing = try? layout.source.bytes(at: path) {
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

  /// A note, or one of its sections or blocks, to show within this page. It is `nil` where only a link will do.
  func embeddedNote(_ target: Target) -> HTML? {
    guard let path = target.path, let address = target.address, layout.page(of: path) != nil,
      embedding.count < 3, !embedding.contains(address), take(path),
      let note = try? layout.shownNote(at: path), let body = try? NoteBody(note, limits: limits),
      let shown = target.heading.map({ Self.part(named: $0, of: body) }) ?? body.rest
    else { return nil }
    embedding.append(address)
    defer { embedding.removeLast() }
    var renderer = NoteRenderer(for: body, of: path, links: self, isEmbedded: true)
    guard let html = try? renderer.render(shown) else { return nil }
    return """
      <aside><p class="details"><a href="\(text: address)">\(text: note.title)</a></p>
      \(html)</aside>

      """
  }

  /// Whether a file fits into what room is left. Even an empty one takes some, which bounds the number of embeds.
  private func take(_ path: TreePath) -> Bool {
    guard let size = try? layout.source.content(at: path).size, size <= room else { return false }
    room -= size + 32_768
    return layout.reserve(size + 1024)
  }

  private func anchor(for name: String, in note: TreePath) -> String {
    if name.hasPrefix("^") { return name.lowercased() }
    return layout.headings(of: note)?.heading(named: name)?.anchor
      ?? Headings.anchor(for: name.fields(separatedBy: "#").last ?? "")
  }

  private static func part(named name: String, of body: NoteBody) -> NoteBody.Events? {
    if name.hasPrefix("^") { return body.block(named: name) }
    return body.headings.heading(named: name).map { $0.index.map(body.section(at:)) ?? body.rest }
  }
}
