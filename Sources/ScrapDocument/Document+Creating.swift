extension Document {
  /// Makes a new document with these files to begin with, and opens it. A folder that exists only gains the manifest.
  ///
  /// It has looked at every file, so whatever another program does to a text from now on can be taken back. With
  /// ``Options/cacheFolder`` that also holds while the document is closed.
  ///
  /// - Throws: `ScrapError` with the code `alreadyExists` if a document or a file is at `path`.
  public convenience init(
    creatingAt path: String, as form: FileTree.Form = .directory, manifest: Manifest, files: FileTree = FileTree(),
    options: Options = Options()
  ) throws {
    try Self.create(at: path, as: form, manifest: manifest, files: files, options: options.files)
    try self.init(unopenedAt: path, options: options)
    try takeFirstLook()
  }

  /// Looks at every file of a document that has just been put at its path, whatever was there before.
  package func takeFirstLook() throws {
    try lock.withLock {
      cache.startAfresh()
      try refresh()
    }
  }

  /// Makes a new document with these files to begin with. A folder that exists already only gains the manifest.
  ///
  /// This knows of no cache. Use ``init(creatingAt:as:manifest:files:options:)`` to keep the files as they are now.
  ///
  /// - Throws: `ScrapError` with the code `alreadyExists` if a document or a file is at `path`.
  public static func create(
    at path: String, as form: FileTree.Form = .directory, manifest: Manifest, files: FileTree = FileTree(),
    options: FileOptions = FileOptions()
  ) throws {
    guard form == .directory, let existing = try? Disk.resolve(path), try Disk.status(of: existing)?.isFolder == true
    else {
      var files: FileTree = files
      try manifest.write(to: &files)
      return try files.write(to: path, as: form, options: options)
    }
    var folder: FileTree = try plainFolder(at: path, options: options)
    try manifest.write(to: &folder)
    try folder.save()
  }

  /// The files of a folder that is to become a document. Throws if it has a manifest.
  static func plainFolder(at path: String, options: FileOptions) throws -> FileTree {
    let folder = try FileTree(contentsOf: path, options: options)
    guard try folder.entry(at: Layout.manifest) != nil else { return folder }
    _ = try Manifest(in: folder, name: path)
    throw ScrapError(.alreadyExists, "\(path) is a Scrap document already")
  }

  /// Writes a copy of the document with its history, in either form: "Save As", also for a document in memory.
  ///
  /// ```swift
  /// try deck.write(to: "Spanish.scrap.zip", as: .archive)
  /// ```
  ///
  /// The copy appears whole or not at all, and can later be merged. It has neither version control's folders nor the
  /// edits of an open group. This document stays where it is.
  ///
  /// - Throws: `ScrapError` with the code `alreadyExists` if something is at `path`, unless `replacing`, and `invalid`
  ///   if that is this document.
  public func write(to path: String, as form: FileTree.Form, replacing: Bool = false) throws {
    if let location, let target = try? TreePath(Disk.resolve(path)),
      TreePath(location) == target || TreePath(location).isInside(target)
    {
      throw ScrapError.holdsSource(path, source: name)
    }
    try withTransaction { transaction in
      try transaction.scanner.noticeAll()
      try transaction.recorder.seal()
      var all: FileTree = transaction.recorder.history.files
      try all.apply(transaction.workspace.saved.edits())
      try all.write(to: path, as: form, replacing: replacing, options: options.files) {
        !Layout.isJournal($0.path) && !Layout.versionControl.contains($0.path.name)
      }
    }
  }
}
