/// The fingerprint of each visible folder that may have changed.
struct Survey {
  private(set) var folders: [TreePath: FolderSurvey] = [:]
  /// Folders that were known and are gone. One that merely cannot be read is not among them, nor is any below it.
  private(set) var vanished: [TreePath] = []
  private(set) var problems: [String] = []

  init(_ source: any FileSource, known: [TreePath], watch: Watch?, isFirst: Bool, options: FileOptions) throws {
    let changed: Set<TreePath>? = isFirst ? nil : watch?.takeChanges()
    let directory: DirectorySource? = source as? DirectorySource
    let watcher: FolderWatcher? = changed == nil ? directory.flatMap { watch?.restart(at: $0.root) } : nil
    var level: [TreePath] = changed?.sorted() ?? [.root]
    var unreadable: [TreePath] = []
    while !level.isEmpty {
      for folder in level { watcher?.watch(folder) }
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
          if directory != nil { watch?.remember(survey, of: folder) }
          if changed == nil { next += survey.subfolders }
        case .failure(let error):
          if folder.isRoot || directory == nil { throw error }
          problems.append("\(error)")
          unreadable.append(folder)
        }
      }
      level = next
    }
    guard changed == nil else { return }
    vanished = known.filter { folder in
      folders[folder] == nil && !unreadable.contains { folder == $0 || folder.isInside($0) }
    }
  }
}
