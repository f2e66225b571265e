/// Where one document's cache lies, among those of the others. They are named after their documents' paths.
struct CacheFiles {
  /// A cache whose document has been gone for this long is removed.
  private static let grace: TimeInterval = 30 * 86_400

  private let folder: String
  private let stem: String
  private let documentPath: String

  /// The index. The first release kept the files as last seen in it too.
  var index: String { stem + ".sqlite" }
  /// The files as last seen.
  var seen: String { stem + ".seen" }
  /// The folder of copies of the attachments as last seen.
  var copies: String { stem + ".copies" }
  /// The folder that names the programs which are being run on the document.
  var runs: String { stem + ".runs" }
  /// An older or damaged database, until its files as last seen have been carried over.
  var aside: String { stem + ".old" }

  init(in folder: String, documentPath: String) {
    self.folder = folder
    self.documentPath = documentPath
    stem = "\(folder)/\(String(hex: Digest(of: Bytes(documentPath.utf8)).bytes.prefix(16)))"
  }

  /// Makes the files that are missing, private to the user. A document that has moved takes its cache along.
  func prepare(for documentID: String, takingOverOthers: Bool) throws {
    if try Disk.status(of: seen)?.size ?? 0 == 0 {
      try Disk.makeFolders(folder, permissions: 0o700)
      if try Disk.status(of: aside) == nil, try Disk.status(of: index)?.size ?? 0 > 0 {
        try Self.move(index, to: aside)
      }
      let orphans: [Orphan] = orphans()
      if takingOverOthers, try Disk.status(of: aside) == nil { try takeOver(orphans.filter { $0.id == documentID }) }
      for orphan in orphans where orphan.goneFor > Self.grace { try? orphan.files.removeAll() }
      try Self.create(seen)
    }
    try Self.create(index)
  }

  func setSeenAside() throws { try Self.move(seen, to: aside) }

  func removeAll() throws { try [index, seen, aside, copies, runs].forEach(Self.remove) }

  /// The cache files of this document's copies that are no longer where they were.
  func leftBehind(by documentID: String) -> [String] {
    [aside]
      + orphans().filter { $0.id == documentID }.map(\.files).flatMap { [$0.index, $0.seen, $0.aside, $0.copies] }
  }

  static func remove(_ file: String) throws { try [file, file + "-journal"].forEach(Disk.removeAll) }

  /// The cache of a document that is not at its path.
  private struct Orphan {
    let files: CacheFiles
    let id: String
    let inode: String?
    let goneFor: TimeInterval
  }

  /// The same inode shows a rename. Else a document whose folder is gone too may be on a volume that will be back.
  private func takeOver(_ orphans: [Orphan]) throws {
    let inode: String? = try Disk.status(of: documentPath).map { String($0.inode) }
    let renamed: Orphan? = orphans.first { $0.inode == inode }
    let removed: [Orphan] = try orphans.filter {
      try $0.inode == nil || Disk.status(of: Disk.split($0.files.documentPath).folder) != nil
    }
    guard let old = (renamed ?? removed.min { $0.goneFor < $1.goneFor })?.files else { return }
    guard try Disk.status(of: old.seen) != nil else { return try Self.move(old.index, to: aside) }
    if try Disk.status(of: old.index) != nil { try Self.move(old.index, to: index) }
    if try Disk.status(of: old.copies) != nil { try Self.move(old.copies, to: copies) }
    try Self.move(old.seen, to: seen)
  }

  private func orphans() -> [Orphan] {
    let names: [TreePath] = ((try? Disk.names(in: folder)) ?? []).map { TreePath($0) }
    let stems: Set<String> = Set(names.filter { $0.extension == "seen" }.map(\.stem))
    return names.filter { $0.extension == "seen" || ($0.extension == "sqlite" && !stems.contains($0.stem)) }
      .compactMap { try? orphan(in: "\(folder)/\($0)") }
  }

  /// Also notes when a document was first found to be gone.
  private func orphan(in file: String) throws -> Orphan? {
    let database = try Database(path: file)
    try database.execute("PRAGMA busy_timeout = 0; PRAGMA synchronous = OFF")
    guard let path = try database.setting("path"), let id = try database.setting("document") else { return nil }
    let files = CacheFiles(in: folder, documentPath: path)
    let since: Date? = try database.setting("gone").flatMap { Double($0) }.map(Date.init(timeIntervalSince1970:))
    guard [files.seen, files.index].contains(file), try Disk.status(of: path) == nil else {
      if since != nil { try database.set("gone", to: "") }
      return nil
    }
    if since == nil { try? database.set("gone", to: String(Date().timeIntervalSince1970)) }
    return Orphan(
      files: files, id: id, inode: try database.setting("inode"), goneFor: -(since?.timeIntervalSinceNow ?? 0))
  }

  private static func create(_ file: String) throws {
    guard try Disk.status(of: file) == nil else { return }
    try Disk.removeFile(file + "-journal")
    _ = try OpenFile(creating: file, permissions: 0o600)
  }

  private static func move(_ file: String, to destination: String) throws {
    try remove(destination)
    if try Disk.status(of: file + "-journal") != nil {
      try Disk.rename(file + "-journal", to: destination + "-journal", replacing: true)
    }
    try Disk.rename(file, to: destination, replacing: true)
  }
}
