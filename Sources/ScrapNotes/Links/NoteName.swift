/// An alias or a title, by which a wiki link finds a note if no file has that name.
package struct NoteName: Hashable, Sendable {
  /// The name, folded.
  let key: String
  let isAlias: Bool
  var note: TreePath

  /// A note's aliases, and its title unless the file's name says the same.
  static func all(of note: TreePath, title: String, aliases: [String]) -> [NoteName] {
    let titles: [String] = [Folding.key(title)].filter { $0 != Folding.key(note.stem) }
    return aliases.map { NoteName(key: Folding.key($0), isAlias: true, note: note) }
      + titles.map { NoteName(key: $0, isAlias: false, note: note) }
  }
}

extension FileTree {
  /// The names of the notes among some files. This reads them all, and leaves out those that cannot be read.
  package func names(ofNotesAmong paths: [TreePath], options: FileOptions = FileOptions()) throws -> [NoteName] {
    try options.parallelMap(paths.filter(Note.isNote)) { note -> [NoteName] in
      guard let text = try? noteText(at: note) else { return [] }
      return NoteName.all(of: note, title: text.title(text.outline()), aliases: text.frontMatter.aliases)
    }
    .flatMap(\.self)
  }
}
