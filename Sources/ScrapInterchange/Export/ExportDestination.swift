/// Tells what an export may not replace even when it is asked to, because a history would be lost.
enum ExportDestination {
  /// Nothing may be put in a history or in version control, whether or not something is in its way.
  static func checkPlace(_ path: String) throws {
    let (folder, name): (String, String) = Disk.split(path)
    let places: [String] = [try? Disk.resolve(path), try? Disk.resolve(folder)].compactMap(\.self)
    if let sign = (places.flatMap { TreePath($0).components } + [name]).first(where: isBookkeeping) {
      throw ScrapError.exportOverHistory(path, sign: sign)
    }
  }

  static func checkReplaceable(_ path: String, by job: ExportJob, ofDocumentAt location: String?) throws {
    guard let existing = try? Disk.resolve(path) else { return }
    let place = TreePath(existing)
    let document: TreePath? = location.map { TreePath($0) }
    if document == place || document?.isInside(place) == true || job.hasFiles(in: existing) {
      throw ScrapError.exportOverDocument(path)
    }
    if place.name.lowercased() == "manifest.json" { throw ScrapError.exportOverHistory(path, sign: place.name) }
    // What a folder that cannot be listed holds is not known, so that is an error.
    let entries: [PlacedEntry] =
      try Disk.status(of: existing)?.isFolder == true
      ? FileTree(over: DirectorySource(root: existing), limits: job.files.limits).walk()
      : (try? FileTree(contentsOf: existing).walk()) ?? []
    if let sign = entries.first(where: { isSign($0, limits: job.files.limits) }) {
      throw ScrapError.exportOverHistory(path, sign: sign.path.description)
    }
  }

  /// A document may lie in any folder, so a name is judged as if it were at the top of one.
  private static func isBookkeeping(_ name: String) -> Bool {
    name.hasPrefix(".") && Document.isBookkeeping(TreePath(name.lowercased()))
  }

  /// Whether a file gives away version control, or a document in either form.
  private static func isSign(_ item: PlacedEntry, limits: Limits) -> Bool {
    if isBookkeeping(item.path.name) || item.path == "manifest.json" { return true }
    let isManifest: Bool = item.path.name == "manifest.json"
    // An archive names its type within its first bytes.
    let start: Bytes = (try? item.entry.content?.prefix(isManifest ? limits.textSize : 80)) ?? []
    if isManifest { return (try? LooseJSON(start, file: "", limits: limits))?["format"].string == "scrap" }
    return start.starts(with: "PK".utf8) && start.firstOffset(of: ArchiveLayout.mediaType) != nil
  }
}
