extension TreePath {
  private static let litter: Set<String> = [
    ".git", ".jj", ".hg", ".svn", ".stfolder", ".stversions", ".DS_Store", "__MACOSX",
  ]

  /// Whether this is neither imported nor exported: what version control, sync tools and desktops keep for themselves,
  /// and a Scrap document's history and journals.
  var isLitter: Bool {
    Self.litter.contains(name) || name.utf8.starts(with: "._".utf8)
      || name.lowercased().utf8.starts(with: ".scrap-".utf8)
  }
}
