/// Bookmarks as HTML: the Netscape format that browsers write, and Pocket's list.
///
/// Programs leave different tags unclosed, so this goes by the order of start tags and not by their nesting.
struct BookmarkPage: FileReader {
  static let format: ImportFormat = .bookmarks
  static let isUnmistakable: Bool = true
  /// Those that are read, and those that are only a program's bookkeeping.
  private static let knownAttributes: Set<String> = [
    "href", "add_date", "time_added", "last_modified", "tags", "tag", "private", "toread", "shortcuturl", "description",
    "hash", "id", "last_charset",
  ]

  private struct Link {
    var element: Markup.Element
    var folders: [String]
    var isArchived: Bool
    var title: String = ""
    var description: String = ""
  }

  /// What the text that comes next belongs to.
  private enum Reading { case nothing, title, heading, description, folderDescription }

  private var links: [Link] = []
  private var reading: Reading = .nothing
  /// One for each open list: the name of its folder, if it has one.
  private var folders: [String?] = []
  private var heading: String = ""
  private var folderName: String?
  private var isInArchive: Bool = false
  private var followsLink: Bool = false
  private var linkInDescription: String?
  private var allFolders: [String] = []
  private var describesFolders: Bool = false

  static func recognizes(_ file: SourceFile, start: String) -> Bool {
    guard start.hasPrefix("<") else { return false }
    let signs: [String] = ["<!doctype netscape-bookmark", "<title>pocket export", " time_added=", " add_date="]
    return signs.contains(where: start.containsBytes)
      || start.containsBytes("<dt><a href") && !start.containsBytes("</dt>")
  }

  static func read(_ file: SourceFile, into intake: inout Intake) throws {
    let bytes: Bytes = try file.bytes()
    var text: String = intake.decode(bytes, declared: Charset.named(inPage: bytes), from: file.name)
    // libxml2 would nest each entry inside the one before it.
    for tag in ["<DT>", "<dt>", "<Dt>"] { text = text.replacingBytes(tag, with: "</dt><dt >") }
    var page = BookmarkPage()
    for event in try Markup.html(text, file: file.name) { page.read(event, deepest: intake.limits.pathDepth) }

    intake.drop(page.describesFolders ? ["descriptions of folders"] : [], of: file.name)
    let used: Set<String> = Set(page.links.flatMap(\.folders))
    for folder in page.allFolders where !used.contains(folder) { intake.leaveOut(folder, because: Cause.emptyFolder) }

    // Some services separate tags with spaces, and in others a tag may hold one.
    let hasCommas: Bool = page.links.contains { $0.element["tags"]?.containsBytes(",") == true }
    let usesSpaces: Bool = !hasCommas && page.links.contains { $0.element["private"] != nil }
    for (index, link) in page.links.enumerated() {
      try intake.report(index, of: page.links.count)
      let element: Markup.Element = link.element
      let title: String = link.title.singleSpaced
      guard let url = element["href"], !url.hasPrefix("place:") else {
        intake.leaveOut(
          title.nonEmpty ?? file.name, because: element["href"] == nil ? Cause.noAddress : Cause.query)
        continue
      }
      let description: String = link.description.trimmed.nonEmpty ?? element["description"] ?? ""
      var draft = NoteDraft(
        title: title, body: description.textLines.joined(separator: "\n"),
        created: intake.date(element["add_date"] ?? element["time_added"], of: title),
        modified: DateReader().date(element["last_modified"]),
        tags: (element["tags"] ?? element["tag"])?.fields(separatedBy: usesSpaces ? " " : ",") ?? [],
        isArchived: link.isArchived,
        extra: element["shortcuturl"].map { [("keyword", $0)] } ?? [])
      func isSet(_ name: String) -> Bool { LooseJSON.text(element[name] ?? "").isTrue }
      draft.mark(isPrivate: isSet("private"), isUnread: isSet("toread"))
      let others: [String] = element.attributes.keys.filter { !knownAttributes.contains($0) && element[$0] != nil }
      intake.drop(others.map { $0.hasPrefix("icon") ? Dropped.icons : Dropped.field($0) }, of: file.name)
      intake.add(bookmark: draft, url: url, folders: file.folders + link.folders)
    }
  }

  private mutating func read(_ event: Markup.Event, deepest: Int) {
    switch event {
    case .start(let element) where element.name == "a" && reading == .description:
      linkInDescription = element["href"]
    case .end("a") where reading == .description:
      if let url = linkInDescription, !links[links.count - 1].description.hasSuffix(url) {
        append(" (\(MarkdownText.destination(url)))")
      }
    case .start(let element) where element.name == "a":
      links.append(Link(element: element, folders: folders.prefix(deepest).compactMap(\.self), isArchived: isInArchive))
      reading = .title
      followsLink = true
      folderName = nil
    case .start(let element):
      start(element.name)
    case .end("a"): reading = .nothing
    case .end("h1") where reading == .heading:
      isInArchive = heading.singleSpaced.lowercased() == "read archive"
      reading = .nothing
    case .end("h3") where reading == .heading:
      folderName = heading.singleSpaced.nonEmpty
      reading = .nothing
    case .end("dl"):
      _ = folders.popLast()
      reading = .nothing
      followsLink = false
    case .end: break
    case .text(let text): append(text)
    }
  }

  private mutating func start(_ name: String) {
    switch name {
    case "h1" where reading != .description, "h3" where reading != .description:
      heading = ""
      reading = .heading
      followsLink = false
    case "dt":
      reading = .nothing
      followsLink = false
    case "dd": reading = followsLink ? .description : .folderDescription
    case "dl":
      folders.append(folderName)
      if let folderName { allFolders.append(folderName) }
      reading = .nothing
      folderName = nil
      followsLink = false
    case "br", "p", "li": append("\n")
    default: break
    }
  }

  private mutating func append(_ text: String) {
    switch reading {
    case .title: links[links.count - 1].title += text
    case .description: links[links.count - 1].description += text
    case .heading: heading += text
    case .folderDescription: describesFolders = describesFolders || !text.trimmed.isEmpty
    case .nothing: break
    }
  }
}
