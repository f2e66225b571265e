/// Decides which of the things read are new to a document, and where they go.
struct Placement {
  private let intake: Intake
  private var files: FileTree
  private let folder: TreePath
  private var places: Places
  private var known: KnownNotes = KnownNotes()
  /// All the labels that the import has for each destination that stands for a note.
  private var labels: [String: Set<String>] = [:]
  private var planned: [PlacedEntry] = []
  private(set) var report: ImportReport

  init(of intake: Intake, in files: FileTree, folder: TreePath) {
    self.intake = intake
    self.files = files
    self.folder = folder
    places = Places(in: files)
    report = ImportReport(leftOut: intake.leftOut, guessed: intake.guessed)
  }

  /// The files to write: new ones at paths that are free, and bookmarks that gain tags.
  mutating func plan() throws -> [PlacedEntry] {
    if !intake.notes.isEmpty || intake.copies.contains(where: { $0.id != nil }) {
      known = try KnownNotes(
        in: files, withOriginals: intake.notes.contains { $0.original != nil }, options: intake.options)
    }
    let total: Int = intake.copies.count + intake.notes.count
    for (index, copy) in intake.copies.enumerated() {
      try intake.options.report("Importing", index, of: total)
      try place(copy)
    }
    // Notes link to each other, so all get their paths before any is written.
    var added: [(note: ImportedNote, path: TreePath)] = []
    for note in intake.notes {
      for (reference, titles) in note.linkedTitles { labels[reference, default: []].formUnion(titles) }
      if let existing = known.match(note) {
        let modified: Date? = try mayDiffer(note, from: existing.path) ? note.draft.modified : nil
        if countAsPresent(note.name, modified: modified, existing: existing) { try compare(note, with: existing.path) }
        known.add(note, at: existing.path)
      } else {
        let path: TreePath = try places.claim(try folder(of: note).appending(note.fileName))
        known.add(title: note.name, at: path)
        known.add(note, at: path)
        added.append((note, path))
      }
    }
    for (index, (note, path)) in added.enumerated() {
      try intake.options.report("Importing", total - added.count + index, of: total)
      let file = FileContent(try linkedText(of: note, at: path).file)
      add(FileEntry(.file(file), modified: note.draft.modified ?? note.draft.created), at: path)
    }
    try intake.options.report("Importing", total, of: total)
    return planned
  }

  private mutating func place(_ copy: Intake.Copy) throws {
    let source: TreePath = copy.file.path
    let entry: FileEntry = copy.file.entry
    let wanted: TreePath = try places.folder(folder.components + source.parent.components).appending(source.name)
    if let target = entry.linkTarget, !source.keepsInside(linkTo: target) {
      return leaveOut(source.description, because: Cause.linkLeaves)
    }
    do { try wanted.validate(files.limits) } catch { return leaveOut(source.description, because: "\(error)") }
    if try places.twin(of: entry, at: wanted) != nil {
      if Note.isNote(wanted) { report.alreadyThereCount += 1 }
    } else if let existing = known.match(id: copy.id) {
      _ = countAsPresent(source.description, modified: entry.modified, existing: existing)
    } else if wanted.isHidden, try files.entry(at: wanted) != nil {
      leaveOut(source.description, because: Cause.ownSetting)
    } else {
      let path: TreePath = try places.claim(wanted)
      if Folding.key(path.description) != Folding.key(folder.appending(source.description).description) {
        report.renamed.append(.init(name: source.description, cause: Cause.renamed(to: path)))
      }
      add(entry, at: path)
    }
  }

  private mutating func folder(of note: ImportedNote) throws -> TreePath {
    let room: Int = max(0, files.limits.pathDepth - folder.components.count - 1)
    var names: [String] = note.folders.prefix(room).map(PortableName.fileName)
    // Notes in the attachments folder would not be notes.
    if folder.isRoot, names.first?.lowercased() == TreePath.attachments.name { names[0] += " 2" }
    return try places.folder(folder.components + names)
  }

  /// Places a note's attachments, and returns its text with links to where they and other notes now are.
  private mutating func linkedText(of note: ImportedNote, at path: TreePath) throws -> NoteText {
    var text: NoteText = note.text(at: path, limits: files.limits)
    guard !note.attachments.isEmpty || !note.linkedTitles.isEmpty || !note.linkedIDs.isEmpty || note.origin != nil
    else { return text }
    var targets: [String: TreePath] = [:]
    let home: TreePath = note.attachments.isEmpty ? .root : try VaultSettings(in: files).attachmentFolder(for: path)
    for attachment in note.attachments { targets[attachment.reference] = try place(attachment, of: note, in: home) }
    for (reference, titles) in note.linkedTitles.sorted(by: { $0.key < $1.key }) {
      func target(_ titles: [String]) -> TreePath? { titles.compactMap { known.path(ofTitle: $0, near: path) }.first }
      targets[reference] = target(titles) ?? target(labels[reference, default: []].sorted())
      if targets[reference] == nil { leaveOut(note.name, because: Cause.unresolvedLink(titles[0])) }
    }
    for (reference, id) in note.linkedIDs.sorted(by: { $0.key < $1.key }) {
      targets[reference] = known.path(of: id)
      // An address on the web still leads to its page.
      guard targets[reference] == nil, !WebAddress.isValid(reference) else { continue }
      leaveOut(note.name, because: Cause.absentTarget(reference))
    }
    let byName: [String: String] = Dictionary(note.attachments.map { ($0.name, $0.reference) }) { first, _ in first }
    var linked: Set<TreePath> = []
    text.relink { destination, address in
      let reference: String = ImportedNote.reference(destination, address)
      let isWiki: Bool = address?.isWiki == true
      let other: TreePath? =
        isWiki
        ? byName[reference].flatMap { targets[$0] }
        : note.origin?.parent.resolving(reference).flatMap(known.path(ofOrigin:))
      guard let target = targets[reference] ?? other else { return nil }
      linked.insert(target)
      // A wiki link finds a file that has kept its name.
      return isWiki && target.name == reference ? nil : target
    }
    // An attachment that no note links to would be hard to find. In a code block that is never closed, it is named.
    let unlinked: [TreePath] = note.attachments.compactMap { targets[$0.reference] }.filter { !linked.contains($0) }
    if !unlinked.isEmpty { try? text.addLinks(to: unlinked) }
    return text
  }

  private mutating func place(_ attachment: ImportedNote.Attachment, of note: ImportedNote, in home: TreePath) throws
    -> TreePath
  {
    let entry = FileEntry(.file(attachment.content), modified: note.draft.modified ?? note.draft.created)
    let wanted: TreePath = try places.folder(home.components).appending(
      PortableName.fileName(attachment.name))
    if let twin = try places.twin(of: entry, at: wanted) { return twin }
    let path: TreePath = try places.claim(wanted)
    try places.remember(entry, wanted: wanted, at: path)
    add(entry, at: path)
    return path
  }

  private mutating func add(_ entry: FileEntry, at path: TreePath) {
    planned.append(PlacedEntry(path, entry))
    if Note.isNote(path) {
      report.notes.append(path)
      report.noteCount += 1
    } else if !path.isHidden {
      report.attachments.append(path)
      report.attachmentCount += 1
    }
  }

  /// A derived id matches only the same content, however new its file is. Notion dates all pages by the export.
  private func mayDiffer(_ note: ImportedNote, from path: TreePath) throws -> Bool {
    guard note.hasOwnID else { return note.draft.id?.isDerived != true }
    return try note.text(at: path, limits: files.limits).words != files.noteText(at: path).words
  }

  /// Returns false, with a remark, if the source has a newer version than the document.
  private mutating func countAsPresent(_ name: String, modified: Date?, existing: KnownNotes.Entry) -> Bool {
    // Archives and some volumes keep times to two seconds.
    let isNewer: Bool = modified.map { $0.timeIntervalSince(existing.modified) > 2 } ?? false
    if isNewer { leaveOut(name, because: Cause.newerVersion) } else { report.alreadyThereCount += 1 }
    return !isNewer
  }

  /// Gives a bookmark the tags of both, and reports all else that the document's note lacks.
  ///
  /// Any other note keeps its tags, or importing again would bring back those that were renamed or removed since.
  private mutating func compare(_ note: ImportedNote, with path: TreePath) throws {
    let shortfall = Shortfall(
      of: try files.noteText(at: path), against: note, texts: note.draft.id.flatMap { intake.bookmarkTexts[$0] } ?? [])
    var isTagged: Bool = false
    if note.isBookmark, !shortfall.tags.isEmpty,
      (try? TagNotes([path], with: shortfall.tags).perform(on: &files)) != nil, let entry = try files.entry(at: path)
    {
      planned.append(PlacedEntry(path, entry))
      report.taggedCount += 1
      isTagged = true
    }
    let parts: [String] = shortfall.parts(withTags: !isTagged)
    if !parts.isEmpty { leaveOut(note.name, because: Cause.notAdded(parts)) }
  }

  private mutating func leaveOut(_ name: String, because cause: String) {
    report.leftOut.append(.init(name: name, cause: cause))
  }
}
