/// A change to the paths and names of a document's files, after which every link must lead where it did before.
struct Relocation {
  /// The new path of each file that moves. All else here goes by the paths that files have now.
  var moves: [TreePath: TreePath] = [:]
  /// The new path of each folder that moves.
  var folders: [TreePath: TreePath] = [:]
  var headings: [TreePath: HeadingChange] = [:]
  var titles: [TreePath: String] = [:]
  /// Files that are about to be made, and the names that the notes among them have.
  var additions: [TreePath] = []
  var addedNames: [NoteName] = []

  /// Respells the links, and moves each file to its new path, which must be free.
  func perform(on files: inout FileTree, index: LinkIndex?) throws {
    try respellLinks(in: &files, index: index)
    let edits: [FileEdit] = try moves.filter { $0.key != $0.value }.map { old, new in
      guard let entry = try files.entry(at: old) else { throw ScrapError.noSuchFile(old) }
      return FileEdit(before: PlacedEntry(old, entry), after: PlacedEntry(new, entry))
    }
    try files.apply(edits)
  }

  /// Rewrites the links to each file that changes, in it, and to other files of its old or new name.
  ///
  /// Returns the files that it rewrote.
  @discardableResult
  func respellLinks(in files: inout FileTree, index: LinkIndex?) throws -> [TreePath] {
    let moved: [TreePath: TreePath] = moves.filter { $0.key != $0.value }
    let changed: Set<TreePath> = Set(moved.keys).union(headings.keys).union(titles.keys)
    guard !changed.isEmpty || !additions.isEmpty || !folders.isEmpty else { return [] }
    let names: [NoteName] = try index?.names() ?? files.names(ofNotesAmong: files.visibleFiles())
    let laterNames: [NoteName] = self.names(after: names)
    let affected: [NoteName] =
      names.filter { changed.contains($0.note) } + Set(laterNames).subtracting(names)
    let targets: [TreePath] =
      Array(changed) + moved.values + folders.keys + additions + affected.map { TreePath($0.key) }
    // Listing the tree is the costly part, and is spared where there is no link to look at.
    var speller: LinkSpeller?
    var rewritten: [TreePath] = []
    for path in try files.files(thatMayLinkTo: targets, index: index).union(changed).sorted()
    where LinkSource.canHoldLinks(path) {
      // A canvas that is too large to read is no reason to keep a note where it is.
      guard
        let source = Board.isCanvas(path) ? try? LinkSource(at: path, in: files) : try LinkSource(at: path, in: files),
        source.links.contains(where: { $0.pathRange != nil && $0.address != nil }) || !source.mentions.isEmpty
      else { continue }
      let current: LinkSpeller =
        try speller ?? LinkSpeller(for: self, among: files.visibleFiles(), names: names, laterNames: laterNames)
      speller = current
      let splices: [Splice] = try source.links.flatMap { try current.splices(for: $0, in: source, among: files) }
      try source.save(splices, to: &files)
      if !splices.isEmpty { rewritten.append(path) }
      for mention in source.mentions where current.breaks(mention, in: path) {
        index?.warn("the front matter of \(moves[path] ?? path) names \(mention.path), which is no link and stays so")
      }
    }
    return rewritten
  }

  private func names(after names: [NoteName]) -> [NoteName] {
    let kept: [NoteName] = names.filter { $0.isAlias || titles[$0.note] == nil }.map { name in
      NoteName(key: name.key, isAlias: name.isAlias, note: moves[name.note] ?? name.note)
    }
    return kept + titles.flatMap { NoteName.all(of: moves[$0] ?? $0, title: $1, aliases: []) } + addedNames
  }
}
