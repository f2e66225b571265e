/// The fingerprint of each visible folder that may have changed, and the single files that may have besides.
struct Survey {
  /// Where to look.
  struct Scope {
    static let everything = Scope(trees: [.root])

    /// Folders with all that lies below them.
    var trees: Set<TreePath> = []
    /// Folders without those below them.
    var folders: Set<TreePath> = []
    var files: Set<TreePath> = []

    var isEverything: Bool { trees.contains(.root) }

    mutating func formUnion(_ other: Scope) {
      trees.formUnion(other.trees)
      folders.formUnion(other.folders)
      files.formUnion(other.files)
    }
  }

  private(set) var folders: [TreePath: FolderSurvey] = [:]
  /// The files of the scope that lie in none of the folders.
  private(set) var files: [TreePath] = []
  /// Folders that were known and are gone. One that merely cannot be read is not among them, nor is any below it.
  private(set) var vanished: [TreePath] = []
  private(set) var unreadable: [TreePath] = []
  private(set) var problems: [String] = []

  init(_ source: any FileSource, scope: Scope, known: @autoclosure () throws -> [TreePath], options: FileOptions) throws
  {
    let trees: Set<TreePath> = scope.trees
    let tops: [TreePath] = try trees.filter { tree in
      try tree.isRoot || (!tree.parent.isAtOrInside(anyOf: trees) && Self.mayBeFolder(tree, in: source))
    }
    var level: [TreePath] = (tops + scope.folders.filter { !$0.isAtOrInside(anyOf: trees) }).sorted()
    while !level.isEmpty {
      let surveys: [Result<FolderSurvey, any Error>] = try options.parallelMap(level) { folder in
        Result {
          if !folder.isRoot { try folder.appending("_").validate(options.limits) }
          return try FolderSurvey(of: folder, in: source)
        }
      }
      var next: [TreePath] = []
      for (folder, result) in zip(level, surveys) {
        switch result {
        case .success(let survey):
          folders[folder] = survey
          if folder.isAtOrInside(anyOf: trees) { next += survey.subfolders }
        case .failure(let error):
          if folder.isRoot || !(source is DirectorySource) { throw error }
          problems.append("\(error)")
          unreadable.append(folder)
        }
      }
      level = next
    }
    files = scope.files.filter { folders[$0.parent] == nil && !$0.parent.isAtOrInside(anyOf: trees) }.sorted()
    guard !trees.isEmpty else { return }
    let closed: Set<TreePath> = Set(unreadable)
    vanished = try known().filter {
      folders[$0] == nil && $0.isAtOrInside(anyOf: trees) && !$0.isAtOrInside(anyOf: closed)
    }
  }

  /// A folder that cannot be asked about must count as unreadable, and not as gone.
  private static func mayBeFolder(_ path: TreePath, in source: any FileSource) throws -> Bool {
    guard let directory = source as? DirectorySource else { return try source.entry(at: path)?.isFolder == true }
    do { return try directory.currentEntry(at: path)?.isFolder == true } catch { return true }
  }
}
