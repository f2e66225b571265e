/// Lists every folder and reads every file to its end. One that fails does not stop the others.
struct FileAudit {
  /// What could be read, each folder before what it holds.
  private(set) var sound: [PlacedEntry] = []
  /// Why each of the others could not.
  private(set) var problems: [String] = []
  /// The links that lead out of the document.
  private(set) var strayLinks: [String] = []
  /// What no document can hold, such as a pipe.
  let omissions: [String]

  init(_ source: any FileSource, options: FileOptions, where isIncluded: (TreePath) -> Bool) throws {
    var found: [PlacedEntry] = []
    var folders: [TreePath] = [.root]
    while let folder = folders.popLast() {
      do {
        if !folder.isRoot { try folder.appending("_").validate(options.limits) }
        let children: [PlacedEntry] = try source.children(of: folder).filter { isIncluded($0.path) }
        found += children
        folders += children.filter(\.entry.isFolder).map(\.path)
      } catch let error as ScrapError where !folder.isRoot {
        problems.append(error.description)
      }
    }
    omissions = (source as? DirectorySource)?.omissions.map { "Scrap ignores \($0)" } ?? []

    let entries: [PlacedEntry] = found.sorted { $0.path < $1.path }
    let failures: [ScrapError?] = try options.parallelMap(Array(entries.indices)) { index in
      try options.report("Checking", index, of: entries.count)
      do { try entries[index].entry.content?.stream { _ in } } catch let error as ScrapError { return error }
      return nil
    }
    for (file, failure) in zip(entries, failures) {
      if let failure {
        problems.append(failure.description)
      } else if let target = file.entry.linkTarget, !file.path.keepsInside(linkTo: target) {
        strayLinks.append(ScrapError.linkLeavesTree(file.path, target: target).description)
      } else {
        sound.append(file)
      }
    }
  }
}
