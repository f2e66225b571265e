/// Moves or renames a folder, an attachment or any other file. Every link goes on leading where it did.
public struct MoveFile: LinkAwareCommand, ReportingCommand, Sendable {
  private let source: TreePath
  private let destination: TreePath
  package var linkIndex: LinkIndex?

  /// Gives what is at `source` the path `destination`. Missing folders are made, and nothing is ever replaced.
  public init(_ source: TreePath, to destination: TreePath) {
    self.source = source
    self.destination = destination
  }

  /// What history shows for the step.
  public var name: String { "Move \(source) to \(destination)" }

  /// Makes the change, and returns the new path. A folder on the way to it keeps the letter case that it has.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if nothing is at the source, `alreadyExists` if the destination is
  ///   taken in any letter case, or `invalid` if a folder would go into itself or a link cannot spell a new path.
  public func run(on files: inout FileTree) throws -> TreePath {
    try source.validate(files.limits)
    try destination.validate(files.limits)
    guard let entry = try files.entry(at: source) else { throw ScrapError.noSuchFile(source) }
    let target: TreePath = try files.existingSpelling(of: destination.parent).appending(destination.name)
    guard target != source else { return source }
    if let other = try files.namesakes(of: target).first(where: { $0 != source }) {
      throw ScrapError.pathIsTaken(other)
    }
    var relocation = Relocation()
    for item in try [PlacedEntry(source, entry)] + (entry.isFolder ? files.walk(source) : []) {
      let new: TreePath = item.path == source ? target : target.appending(item.path.relative(to: source).description)
      if item.entry.isFolder {
        relocation.folders[item.path] = new
      } else if item.entry.content != nil, !new.isHidden {
        relocation.moves[item.path] = new
      }
    }
    try relocation.respellLinks(in: &files, index: linkIndex)
    try files.move(source, to: target)
    for file in try filesThatStillName(source, in: files) {
      linkIndex?.warn("\(file) names \(source) other than by a link, and stays as it is")
    }
    return target
  }

  /// The boards and the settings that hold a path, as a whole quoted text or line or as the start of one.
  private func filesThatStillName(_ path: TreePath, in files: FileTree) throws -> [TreePath] {
    guard let linkIndex else { return [] }
    let settings: [TreePath] = try files.children(of: ".obsidian").map(\.path).filter { $0.name != "workspace.json" }
    let spellings: [Bytes] = ["\"", "\"/", "\n", "\n/"].flatMap { start in
      ["\"", "/", "\n"].map { Bytes((start + path.description + $0).utf8) }
    }
    return try (linkIndex.linkers([]) + settings + [".scrapignore"]).filter { file in
      guard let text = try? [10] + files.bytes(at: file) + [10] else { return false }
      return spellings.contains { text.firstOffset(of: $0) != nil }
    }
  }
}
