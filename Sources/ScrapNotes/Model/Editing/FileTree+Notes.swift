extension FileTree {
  package func noteText(at path: TreePath) throws -> NoteText {
    guard Note.isNote(path) else { throw ScrapError.notANote(path) }
    return NoteText(file: try bytes(at: path), path: path, limits: limits)
  }

  func isOverTextLimit(_ note: TreePath) throws -> Bool {
    try Note.isNote(note) && entry(at: note)?.content?.size ?? 0 > limits.textSize
  }

  /// Changes a note's text. The file stays untouched if the text comes out the same.
  mutating func editNote(_ path: TreePath, _ edit: (inout NoteText) throws -> Void) throws {
    let original: NoteText = try noteText(at: path)
    var text: NoteText = original
    try edit(&text)
    if text.bytes != original.bytes { try save(text) }
  }

  /// Changes each of some notes once.
  mutating func editNotes(_ paths: [TreePath], _ edit: (inout NoteText) throws -> Void) throws {
    for path in Set(paths).sorted() { try editNote(path, edit) }
  }

  package mutating func save(_ text: NoteText) throws {
    guard text.isLossless else { throw ScrapError.cannotEdit(text.path, .encoding) }
    let file: Bytes = text.file
    if text.encoding.form == .windows1252, text.encoding.encode(text.bytes) != file,
      !TextEncoding.readsAsWestern((try? bytes(at: text.path)) ?? text.bytes)
    {
      throw ScrapError.cannotEdit(text.path, .codePage)
    }
    guard file.count <= limits.textSize else {
      throw ScrapError.overLimit(text.path.description, limit: "text-size", value: limits.textSize)
    }
    try write(FileContent(file), to: text.path)
  }

  /// The folder that someone means by a path: folders that exist in any case, and portable names for the others.
  package func noteFolder(named path: TreePath) throws -> TreePath {
    var folder: TreePath = .root
    for name in path.components where name != "." {
      guard name.utf8.first != "." else { throw ScrapError.notANoteFolder(path) }
      if try entry(at: folder.appending(name))?.isFolder == true {
        folder = folder.appending(name)
      } else {
        let portable: TreePath = folder.appending(PortableName.fileName(name))
        let key: String = Folding.key(portable.name)
        folder = try children(of: folder).map(\.path).filter { Folding.key($0.name) == key }.min() ?? portable
      }
    }
    guard Folding.key(folder.components.first ?? "") != TreePath.attachments.description else {
      throw ScrapError.notANoteFolder(path)
    }
    return folder
  }

  /// A folder's path with the letter case of those of its parts that exist, so that none is made twice.
  func existingSpelling(of path: TreePath) throws -> TreePath {
    try path.components.reduce(.root) { parent, name in
      let wanted: TreePath = parent.appending(name)
      guard try entry(at: wanted) == nil else { return wanted }
      return try namesakes(of: wanted).filter { try entry(at: $0)?.isFolder == true }.min() ?? wanted
    }
  }

  /// A free path for a new note.
  func newNotePath(title: String, in folder: TreePath) throws -> TreePath {
    var names = UniqueNames(in: self)
    return try names.claim(noteFolder(named: folder).appending(PortableName.stem(for: title) + ".md"))
  }
}
