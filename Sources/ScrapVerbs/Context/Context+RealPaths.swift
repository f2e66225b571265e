// Turns paths on this machine, as a shell completes them, into documents and the files in those.
extension Context {
  /// The document that a path means: the one there, or the nearest that holds it.
  func documentPath(for path: String) throws -> String {
    guard let status = try Disk.status(of: path + "/.") ?? Disk.status(of: path) else {
      throw ScrapError(.notFound, "there is no document \(path)", hint: "\"scrap-pkg init\" makes one")
    }
    // Any file but a note may be an archive.
    guard try status.isFolder ? !hasManifest(path) : Note.isNote(TreePath(Disk.split(path).name)) else { return path }
    let folders: [String] = TreePath(try Disk.resolve(path).dropFirst().description).ancestors.map { "/\($0)" }
    return folders.last { folder in
      (try? hasManifest(folder) && Manifest.isAmong(FileTree(contentsOf: folder, options: options.files))) == true
    } ?? path
  }

  /// Where something that is there on this machine lies in the open document, if it does.
  func realPath(_ name: String) -> TreePath? {
    guard client.sharesFileSystem, let root = opened?.document.location else { return nil }
    let isFolder: Bool = (try? Disk.status(of: name + "/.")) != nil
    let parts: (folder: String, name: String) = isFolder ? (name, "") : Disk.split(name)
    guard let folder = try? Disk.resolve(parts.folder), (folder + "/").utf8.starts(with: (root + "/").utf8) else {
      return nil
    }
    return TreePath(folder: String(utf8: folder.utf8.dropFirst(root.utf8.count)) + "/" + parts.name)
  }

  /// A path from the document's top. One that starts with "/" or "." is first tried on this machine.
  func path(inDocument name: String) -> TreePath {
    let isReal: Bool = name.utf8.first == UInt8(ascii: "/") || [".", ".."].contains(TreePath(name).components.first)
    return (isReal ? realPath(name) : nil) ?? TreePath(folder: name)
  }

  /// The folder that a name means, which must be there and able to hold notes. Only "/" and "." are the top.
  package func existingNoteFolder(named name: String) throws -> TreePath {
    try notebook.read { files in
      let folder: TreePath = try files.noteFolder(named: path(inDocument: name))
      guard !name.isEmpty, try files.entry(at: folder)?.isFolder == true else {
        throw ScrapError(.notFound, "there is no folder \"\(name)\" in the document", hint: "make it first")
      }
      return folder
    }
  }

  private func hasManifest(_ folder: String) throws -> Bool { try Disk.status(of: folder + "/manifest.json") != nil }
}
