/// TextBundle version 2: for each note, a folder with its text, `info.json` and `assets/`.
enum TextBundleExport {
  private struct Bundle: Sendable {
    let note: Note
    let text: Bytes
    let information: Bytes
    /// Each attachment's place in the bundle.
    let assets: [TreePath: TreePath]
  }

  /// The destination is the bundle itself if there is one note.
  static func makeFolder(_ job: ExportJob) throws -> ExportProduct { .folder(try make(job, isArchive: false)) }

  static func makeArchive(_ job: ExportJob) throws -> ExportProduct { .archive(try make(job, isArchive: true)) }

  private static func make(_ job: ExportJob, isArchive: Bool) throws -> FileTree {
    var names = ExportNames()
    let isSingle: Bool = job.notes.count == 1
    let places: [TreePath: TreePath] = Dictionary(
      uniqueKeysWithValues: try job.notes.map { note in
        guard !isSingle || isArchive else { return (note, .root) }
        return (note, try names.claim(note.stem + ".textbundle", in: isSingle ? .root : note.parent))
      })
    let bundles: [Bundle] = try job.mapNotes { note in
      try bundle(for: note, named: places[note.path]?.stem.nonEmpty ?? TreePath(job.name).stem, in: job)
    }

    var product = FileTree()
    for bundle in bundles {
      let folder: TreePath = places[bundle.note.path] ?? .root
      let text = FileEntry(.file(FileContent(bundle.text)), modified: bundle.note.modified)
      try product.set(text, at: folder.appending("text.md"))
      try product.write(FileContent(bundle.information), to: folder.appending("info.json"))
      for (path, asset) in bundle.assets { try job.copy(path, to: folder.appending(asset.description), in: &product) }
    }
    return product
  }

  private static func bundle(for note: Note, named name: String, in job: ExportJob) throws -> Bundle {
    var names = ExportNames()
    var assets: [TreePath: TreePath] = [:]
    for path in try job.attachments(of: note.path) where assets[path] == nil {
      assets[path] = try names.claim(path.name, in: "assets")
    }
    var text: NoteText = try job.files.noteText(at: note.path)
    let original: Digest = text.original
    text.path = TreePath(PortableName.fileName(name) + ".md")
    text.relink { _, address in address.flatMap { job.links.resolve($0, from: note.path) }.flatMap { assets[$0] } }
    var keys: [String: LooseJSON] = information(takenFrom: &text, of: note, in: job)
    // A title that came from the file's name or kind has to be declared.
    var titled: NoteText = text
    if (try? titled.keepTitle(note.title)) != nil { text = titled } else { job.record(.titleIsLost, about: note.path) }
    let content: Digest = try TextBundle.digest(
      ofText: String(utf8: text.bytes), assets: assets.keys.map(job.files.content(at:)))
    keys[TextBundle.ownKey] = .object(["original": .text(original.description), "content": .text(content.description)])
    return Bundle(note: note, text: text.bytes, information: try JSON.encode(keys, pretty: true), assets: assets)
  }

  /// The keys of `info.json`. Those of other apps move there from the front matter, where an import has left them.
  private static func information(takenFrom text: inout NoteText, of note: Note, in job: ExportJob) -> [String:
    LooseJSON]
  {
    var keys: [String: LooseJSON] = ["transient": .flag(false)]
    if let foreign = text.text(for: TextBundle.foreignKey) {
      if case .object(let members) = try? LooseJSON(Bytes(foreign.utf8), file: "", limits: job.files.limits) {
        keys.merge(members) { $1 }
        var rest: NoteText = text
        if (try? rest.setText(nil, for: TextBundle.foreignKey)) != nil { text = rest }
      } else {
        job.record(.badBundleInformation, about: note.path)
      }
    }
    keys["version"] = .integer(2)
    keys["type"] = .text("net.daringfireball.markdown")
    return keys
  }
}
