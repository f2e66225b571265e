extension FileTree {
  /// A sentence for each link to a file or a heading that is missing. This reads every note.
  package func brokenLinks() throws -> [String] {
    let paths: [TreePath] = try visibleFiles()
    let resolver = LinkResolver(paths: paths, names: try names(ofNotesAmong: paths))
    return paths.filter(LinkSource.canHoldLinks).flatMap { note in
      ((try? Link.all(in: note, of: self, resolver: resolver)) ?? []).filter(\.isDangling).map {
        "\(note) links to \($0.destination), which is missing"
      }
    }
  }
}
