/// Hands out paths for what an export makes: portable, and distinct on any volume.
struct ExportNames {
  private var names: UniqueNames = UniqueNames(in: FileTree())
  private var folders: [TreePath: TreePath] = [.root: .root]

  /// A free path for a file in a folder. The folders are claimed too, since a file could have taken one's name.
  mutating func claim(_ name: String, in folder: TreePath) throws -> TreePath {
    var parent: TreePath = .root
    for wanted in folder.ancestors + [folder] {
      parent = try folders[wanted] ?? names.claim(parent.appending(PortableName.fileName(wanted.name)))
      folders[wanted] = parent
    }
    return try names.claim(parent.appending(PortableName.fileName(name)))
  }
}
