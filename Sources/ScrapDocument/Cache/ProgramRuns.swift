/// Says which program is being run on a document, so that whoever notices its edits first gives them its name.
///
/// A run is a file in the cache that holds the name, and is locked for as long as the run lasts. So one whose process
/// was killed is over. Use this only with the document locked.
final class ProgramRuns {
  struct Run {
    fileprivate let author: String
    fileprivate let id: String
    /// Holds the lock.
    fileprivate let file: OpenFile?
  }

  private let folder: String?
  /// This process's runs, oldest first, which count even without a cache.
  private var own: [Run] = []

  init(folder: String?) { self.folder = folder }

  /// Who the outside edits of this moment are by: the run that began last.
  func currentAuthor() -> String? { authors().last ?? own.last?.author }

  func begin(by author: String, warn: (String) -> Void) -> Run {
    if let other = currentAuthor(), other != author {
      warn("\"\(other)\" is running too, and what it changes meanwhile is recorded as by \"\(author)\"")
    }
    let number: Int = (names().compactMap { Int($0) }.max() ?? 0) &+ 1
    var file: OpenFile?
    do { file = try folder.map { try Self.announce(author, at: "\($0)/\(number)") } } catch {
      warn("a watcher may record edits without the name \"\(author)\": \(error)")
    }
    let run = Run(author: author, id: .random(byteCount: 8), file: file)
    own.append(run)
    return run
  }

  func end(_ run: Run) {
    own.removeAll { $0.id == run.id }
    guard let file = run.file else { return }
    file.unlock()
    try? Disk.removeFile(file.path)
  }

  private static func announce(_ author: String, at path: String) throws -> OpenFile {
    try Disk.makeFolders(Disk.split(path).folder, permissions: 0o700)
    let file = try OpenFile(creating: path, permissions: 0o600)
    _ = try file.tryLock()
    try file.write(FileContent(author.utf8))
    return file
  }

  private func names() -> [String] { folder.flatMap { try? Disk.names(in: $0) } ?? [] }

  /// The runs that are under way, oldest first. The files of those that are over are removed.
  private func authors() -> [String] {
    guard let folder else { return [] }
    return names().compactMap { Int($0) }.sorted().compactMap { number in
      guard let file = try? OpenFile(reading: "\(folder)/\(number)") else { return nil }
      guard (try? file.tryLock(isShared: true)) == false else {
        try? Disk.removeFile(file.path)
        return nil
      }
      return (try? file.read(file.status().size, at: 0)).map { String(utf8: $0) }
    }
  }
}
