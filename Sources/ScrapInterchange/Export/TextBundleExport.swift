/// TextBundle version 2: for each note, a folder with its text, `info.json` and `assets/`.
enum TextBundleExport {
  private struct Bundle: Sendable {
    let note: Note
    let text: String
    let information: Bytes
    /// Each attachment's place in the bundle.
    let assets: [TreePath: TreePath]
  }

  /// The destination is the bundle itself if there is one note.
  static func makeFolder(_ job: ExportJob) throws -> ExportProduct { .folder(try make(job, isArchive: false)) }

  static func makeArchive(_ job: ExportJob) throws -> ExportProduct { .archive(try make(job, isArchive: true)) }

  private static func make(_ job: ExportJob, isArchive: Bool) throws -> FileTree {
    var names: ExportNames = ExportNames()
    let isSingle: Bool = job.notes.count == 1
    let places: [TreePath: TreePath] = Dictionary(
      uniqueKeysWithValues: try job.notes.map { note in
        guard !isSingle || isArchive else { return (note, .root) }
        return (note, try names.claim(note.stem + ".textbundle", in: isSingle ? .root : note.parent))
      })
    let bundles: [Bundle] = try job.mapNotes { note in
      try bundle(for: note, named: places[note.path]?.stem.nonEmpty ?? TreePath(job.name).stem, in: job)
    }

    var product: FileTree = FileTree()
    for bundle in bundles {
      let folder: TreePath = places[bundle.note.path] ?? .root
      let text: FileEntry = FileEntry(.file(FileContent(bundle.text.utf8)), modified: bundle.note.modified)
      try product.set(text, at: folder.appending("text.md"))
      try product.write(FileContent(bundle.information), to: folder.appending("info.json"))
      for (path, asset) in bundle.assets { try job.copy(path, to: folder.appending(asset.description), in: &product) }
    }
    return product
  }

  private static func bundle(for note: Note, named name: String, in job: ExportJob) throws -> Bundle {
    var (names, assets): (ExportNames, [TreePath: TreePath]) = (ExportNames(), [:])
    for path in try job.attachments(of: note.path) where assets[path] == nil {
      assets[path] = try names.claim(path.name, in: "assets")
    }
    var header: BundleHeader = try BundleHeader(of: note, in: job.files)
    let foreign: String? = try header.remove("textbundle")
    try header.keepTitle(of: note, inBundleNamed: name)
    let body: String = try relinked(note, limits: job.files.limits) {
      job.links.resolve($0, from: note.path).flatMap { assets[$0] }
    }
    return Bundle(
      note: note, text: header.text + body, information: try information(with: foreign, for: note, in: job),
      assets: assets)
  }

  /// The body with its links to attachments pointed at the assets. Wiki links to them become Markdown, which all apps read.
  private static func relinked(_ note: Note, limits: Limits, asset: (LinkAddress) -> TreePath?) throws -> String {
    let source: Bytes = Bytes(
      Relinker.relink(note.body, at: "text.md", limits: limits) { reference in
        // A reference has lost its percent signs, so a "#" may be in the file's name or start a fragment.
        [reference.percentEncoded(keeping: ":"), reference.percentEncoded(keeping: ":#")]
          .compactMap { LinkAddress($0).flatMap(asset) }.first
      }.utf8)
    var (result, start): (Bytes, Int) = ([], 0)
    try Markdown.parse(source, file: note.path.description, limits: limits) { event in
      guard case .enterSpan(.wikiLink(let link)) = event, let path = asset(LinkAddress(link)) else { return }
      let destination: String = LinkAddress.destination(of: path, from: "text.md")
      result += source[start..<link.range.lowerBound]
      result += "\(link.isEmbed ? "!" : "")[\(Markdown.escape(link.label))](\(destination))".utf8
      start = link.range.upperBound
    }
    return String(utf8: result + source[start...])
  }

  private static func information(with foreign: String?, for note: Note, in job: ExportJob) throws -> Bytes {
    var keys: [String: LooseJSON] = ["transient": .flag(false)]
    if let foreign {
      if case .object(let members) = try? LooseJSON(Bytes(foreign.utf8), file: "", limits: job.files.limits) {
        keys.merge(members) { $1 }
      } else {
        job.record(.badBundleInformation, about: note.path)
      }
    }
    (keys["version"], keys["type"]) = (.integer(2), .text("net.daringfireball.markdown"))
    return try JSON.encode(keys, pretty: true)
  }
}
