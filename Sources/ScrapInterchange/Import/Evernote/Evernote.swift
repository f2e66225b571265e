/// Evernote's export: one ENEX file for each notebook, which becomes a folder.
enum Evernote: FileReader {
  static let format: ImportFormat = .enex
  static let isUnmistakable: Bool = true

  /// Attributes of a note that are kept, with their keys in the front matter.
  private static let keptAttributes: [(name: String, key: String)] = [
    ("author", "author"), ("place-name", "place"), ("reminder-time", "reminder"),
    ("reminder-done-time", "reminder-done"), ("subject-date", "subject-date"),
  ]
  /// The other elements that are read, and those that are only Evernote's bookkeeping.
  private static let knownFields: Set<String> = Set(keptAttributes.map(\.name)).union([
    "title", "created", "updated", "tag", "note-attributes", "resource", "task", "latitude", "longitude", "source",
    "source-url", "source-application", "content-class", "reminder-order",
  ])

  static func recognizes(_ file: SourceFile, start: String) -> Bool {
    start.hasPrefix("<") && start.containsBytes("<en-export")
  }

  static func read(_ file: SourceFile, into intake: inout Intake) throws {
    let start: Bytes = try file.content.prefix(4096)
    let content: FileContent = Charset.isWide(start) ? FileContent(try file.text(for: &intake).utf8) : file.content
    let charset: String? = Charset.named(inDeclarationOf: start)
    var splitter = ENEXSplitter(limits: intake.limits)
    var bytesRead: Int = 0
    var count: Int = 0
    func take(_ chunk: UnsafeRawBufferPointer.SubSequence, isLast: Bool) throws {
      for raw in try splitter.split(chunk, isLast: isLast, spool: &intake.spool) {
        count += 1
        let place: String = "note \(count) of \(file.name)"
        try intake.attempt(place) { try read(raw, at: place, charset: charset, in: file, into: &$0) }
      }
      bytesRead += chunk.count
      try intake.report(bytesRead, of: content.size)
    }
    try content.stream { try take($0[...], isLast: false) }
    try take(UnsafeRawBufferPointer(start: nil, count: 0)[...], isLast: true)
    if count > 0 && !splitter.hasEnded { intake.leaveOut(file.name, because: Cause.endsEarly) }
  }

  private static func read(
    _ raw: ENEXSplitter.RawNote, at place: String, charset: String?, in file: SourceFile, into intake: inout Intake
  ) throws {
    let events: [Markup.Event] = try Markup.xml(
      "<note>\(intake.decode(raw.xml, declared: charset, from: file.name))</note>", file: place)
    let xml = MarkupNode(events, limits: intake.limits)
    func field(_ name: String) -> String? {
      // Tasks and resources have a title, dates and a source of their own.
      xml.descendants { [name, "task", "resource"].contains($0.name) }.first { $0.name == name }?.text.singleSpaced
        .nonEmpty
    }
    let title: String = field("title") ?? ""
    let name: String = title.nonEmpty ?? place
    guard raw.isWhole else { return intake.leaveOut(name, because: Cause.cutOff) }
    guard raw.size <= intake.limits.textSize else {
      throw ScrapError.overLimit(name, limit: "text-size", value: intake.limits.textSize)
    }

    var enml = ENML(note: xml, resources: raw.resources)
    let html: MarkupNode = try enml.html(
      of: intake.decode(raw.content, declared: charset, from: file.name), file: name, limits: intake.limits)
    for cause in enml.omissions { intake.leaveOut(name, because: cause) }
    let body: String = intake.markdown(of: html, in: name)
    let others: [String] = (xml.descendants("note") + xml.descendants("note-attributes")).flatMap {
      $0.filledChildren(otherThan: knownFields)
    }
    intake.drop(enml.dropped.union((others + raw.skipped).map(Dropped.field)), of: name)

    var draft = NoteDraft(
      title: title, body: body, created: intake.date(field("created"), of: name),
      modified: intake.date(field("updated"), of: name),
      tags: xml.descendants("tag").map(\.text))
    // The id comes from the source and not from its Markdown, so that it outlasts any change to the conversion.
    draft.id = intake.id(from: format.name, title, draft.created?.iso8601 ?? "", enml.fingerprint)
    draft.extra = keptAttributes.compactMap { name, key in
      field(name).map {
        (key, key.hasPrefix("reminder") || key.hasSuffix("date") ? DateReader().date($0)?.iso8601 ?? $0 : $0)
      }
    }
    if let latitude = field("latitude"), let longitude = field("longitude") {
      draft.extra.append(("location", "\(latitude), \(longitude)"))
    }
    if let url = field("source-url") {
      if field("source")?.hasPrefix("web.clip") == true { draft.url = url } else { draft.extra.append(("source", url)) }
    }
    var note = ImportedNote(draft, folders: file.folders + [file.path.stem])
    note.attachments = enml.attachments
    note.linkedTitles = enml.linkedTitles
    intake.add(note)
  }
}
