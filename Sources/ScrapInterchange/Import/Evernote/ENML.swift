/// Evernote's dialect of XHTML, which is rewritten as plain HTML on its way to Markdown.
struct ENML {
  /// Those that are read, and those that are only Evernote's bookkeeping.
  private static let taskFields: Set<String> = [
    "title", "taskstatus", "duedate", "duedateuioption", "timezone", "sortweight", "taskgroupnotelevelid",
    "notelevelid", "created", "updated", "statusupdated", "creator", "lasteditor",
  ]
  private static let resourceFields: Set<String> = ["file-name", "attachment", "timestamp", "reco-type"]

  private(set) var attachments: [ImportedNote.Attachment] = []
  private(set) var linkedTitles: [String: [String]] = [:]
  private(set) var omissions: [String] = []
  /// The fields that Markdown has no place for.
  private(set) var dropped: Set<String> = []
  /// The words, addresses and attachments of the note, whatever its layout and line ends.
  private(set) var fingerprint: String = ""
  /// The name of each resource by its hash, damaged ones included.
  private var names: [String: String] = [:]
  private var usable: Set<String> = []
  /// Tasks stand outside the text, which holds a placeholder for each group of them.
  private var tasks: [String: [MarkupNode]] = [:]

  init(note: MarkupNode, resources: [ENEXSplitter.Resource]) {
    for element in note.descendants("resource") {
      let name: String = MediaType.fileName(
        element.descendants("file-name").first?.text.trimmed.nonEmpty, type: element["mime"])
      guard let index = element["data"].flatMap({ Int($0) }), resources.indices.contains(index) else {
        omissions.append(Cause.missingAttachment(name))
        continue
      }
      for attributes in element.descendants("resource-attributes") {
        let isCached: Bool = attributes["source-url"]?.hasPrefix("en-cache:") == true
        let fields: [String] = attributes.filledChildren(
          otherThan: Self.resourceFields.union(isCached ? ["source-url"] : []))
        dropped.formUnion(fields.map { Dropped.field($0) + " of an attachment" })
      }
      let resource: ENEXSplitter.Resource = resources[index]
      guard names.updateValue(name, forKey: resource.hash) == nil else { continue }
      fingerprint += resource.hash
      if let content = resource.content, content.size > 0 {
        attachments.append(.init(reference: "media:" + resource.hash, name: name, content: content))
        usable.insert(resource.hash)
      } else {
        omissions.append(resource.content == nil ? Cause.damagedAttachment(name) : Cause.missingAttachment(name))
      }
    }
    for task in note.descendants("task").sorted(by: { $0["sortweight"] ?? "" < $1["sortweight"] ?? "" }) {
      let due: Date? = DateReader().date(task["duedate"])
      let title: String = task["title"] ?? ""
      let isDone: Bool = task["taskstatus"] == "completed"
      fingerprint += "\(title)\(due.map { " (due \($0.iso8601.prefix(10)))" } ?? "")\(isDone)"
      if due == nil, let text = task["duedate"] { omissions.append(Cause.unreadableDate(text)) }
      let text: String = title + (due.map { words(forDue: $0, of: task) } ?? "")
      dropped.formUnion(task.filledChildren(otherThan: Self.taskFields).map { Dropped.field($0) + " of a task" })
      tasks[task["taskgroupnotelevelid"] ?? "", default: []].append(
        MarkupNode("li", [.checkbox(isChecked: isDone), MarkupNode(text: text)]))
    }
  }

  /// What stands inside `<content>`, as plain HTML.
  mutating func html(of content: String, file: String, limits: Limits) throws -> MarkupNode {
    let source: String
    if let events = MarkupParser.events(in: "<content>\(content)</content>", isHTML: false), events.count <= 3 {
      source = MarkupNode(events, limits: limits).text
    } else {
      // Some versions of Evernote nest CDATA sections, which XML does not allow.
      source = content.replacingBytes("<![CDATA[", with: "").replacingBytes("]]>", with: "")
    }
    let root = MarkupNode(try Markup.xml(source, file: file), limits: limits)
    let boxes: [MarkupNode] = root.descendants { $0.name == "en-todo" || $0.css["en-checked"] != nil }
    fingerprint += root.text.singleSpaced + boxes.map { $0.element["checked"] ?? $0.css["en-checked"] ?? "" }.joined()
    var html: MarkupNode = rewrite(root)
    html.children += tasks.sorted { $0.key < $1.key }.map { MarkupNode("ul", $0.value) }
    return html
  }

  /// Evernote writes the last second of the day, in UTC. Which day that is depends on where the task was made.
  private mutating func words(forDue date: Date, of task: MarkupNode) -> String {
    let time: String? = task["timezone"].flatMap(date.localTime(in:))
    if time == nil, let zone = task["timezone"] { omissions.append(Cause.unknownZone(zone)) }
    return MarkdownText.due(time ?? date.localTime, showsClock: task["duedateuioption"] == "date_time")
  }

  private mutating func rewrite(_ original: MarkupNode) -> MarkupNode {
    guard original.ownText.isEmpty else { return original }
    var node: MarkupNode = original
    let css: [String: String] = node.css
    if css["en-task-group"] == "true" { return MarkupNode("ul", tasks.removeValue(forKey: css["en-id"] ?? "") ?? []) }
    if let address = node.element["href"] ?? node.element["src"] { fingerprint += "\0" + address }
    node.children = node.children.map { rewrite($0) }
    if css["en-highlight"] ?? css["evernote-highlight"] ?? "false" != "false" {
      node.children = [MarkupNode("mark", node.children)]
    }
    switch node.name {
    case "en-todo":
      return MarkupNode("span", [.checkbox(isChecked: node.element["checked"]?.lowercased() == "true")] + node.children)
    case "en-media":
      return MarkupNode("span", [media(node.element)] + node.children)
    case "en-crypt":
      omissions.append(Cause.encryptedPassage)
      let hint: String = node.element["hint"].map { "hint: \($0)\n" } ?? ""
      return MarkupNode("pre", [MarkupNode(text: hint + node.text.trimmed)], ["class": "language-encrypted"])
    case "li" where css["en-checked"] != nil:
      node.children.insert(.checkbox(isChecked: css["en-checked"] == "true"), at: 0)
    case "div" where css["en-codeblock"] == "true":
      let language: String = (css["en-syntaxlanguage"] ?? css["en-codeblocklanguage"] ?? "").replacingBytes(
        " ", with: "-")
      return MarkupNode("pre", node.children, language == "plaintext" ? [:] : ["class": "language-" + language])
    case "img" where node.element["src"]?.hasPrefix("data:") == true:
      node.element.attributes["src"] = attach(dataURL: node.element["src"] ?? "")
    case "a":
      guard let url = node.element["href"], Self.isNoteLink(url), let title = node.text.singleSpaced.nonEmpty else {
        break
      }
      linkedTitles[MarkdownText.destination(url), default: []].append(title)
    default: break
    }
    return node
  }

  private mutating func media(_ element: Markup.Element) -> MarkupNode {
    let hash: String = element["hash"]?.lowercased() ?? ""
    guard let name = names[hash], usable.contains(hash) else {
      if names[hash] == nil { omissions.append(Cause.missingAttachment(element["alt"] ?? "with the hash \(hash)")) }
      return MarkupNode("i", [MarkupNode(text: "(missing attachment)")])
    }
    if MediaType.isImage(name), element["width"] ?? element["height"] != nil { dropped.insert(Dropped.pictureSizes) }
    return MediaType.isImage(name)
      ? MarkupNode("img", [], ["src": "media:" + hash, "alt": element["alt"] ?? ""])
      : MarkupNode("a", [MarkupNode(text: name)], ["href": "media:" + hash])
  }

  /// Makes a picture that is written into the text an attachment, and returns the reference to it.
  private mutating func attach(dataURL url: String) -> String? {
    let bytes = Bytes(url.utf8)
    guard let comma = bytes.firstIndex(of: UInt8(ascii: ",")) else { return nil }
    let header: [String] = String(utf8: bytes[..<comma]).fields(separatedBy: ":;")
    var decoder = Base64Decoder()
    let payload: ArraySlice<UInt8> = bytes[(comma + 1)...]
    let data: Bytes = header.last == "base64" ? decoder.decode(payload) : payload.percentDecoded
    let reference: String = "media:\(Digest(of: data))"
    attachments.append(
      .init(
        reference: reference, name: MediaType.fileName(nil, type: header.dropFirst().first), content: FileContent(data))
    )
    return reference
  }

  /// An export does not hold the ids in such links, so only their text can tell where they lead.
  private static func isNoteLink(_ url: String) -> Bool {
    url.hasPrefix("evernote:") || url.hasPrefix("https://share.evernote.com/note/")
      || url.hasPrefix("https://www.evernote.com/shard/") && url.containsBytes("/nl/")
  }
}

extension MarkupNode {
  /// The names of the children that hold something, other than a zero or "false".
  func filledChildren(otherThan known: Set<String>) -> [String] {
    children.filter { child in
      let text: String = child.text.trimmed
      return !child.name.isEmpty && !known.contains(child.name) && !["", "false"].contains(text) && Double(text) != 0
    }.map(\.name)
  }
}
