/// Gives the stored notes whose ``NoteAnalysis/linkKeys`` hold any of some keys.
package typealias LinkIndex = @Sendable (_ keys: [String]) throws -> [TreePath]

/// A command that must know who links to a file. Without an index it reads every note.
package protocol LinkAwareCommand: Command {
  var linkIndex: LinkIndex? { get set }
}

extension FileTree {
  /// The notes that may link to any of some files. Those changed in this tree count, since no index has seen them.
  func notes(thatMayLinkTo targets: [TreePath], index: LinkIndex?) throws -> Set<TreePath> {
    guard let index else { return Set(try visibleFiles().filter(Note.isNote)) }
    let candidates: [TreePath] = try index(Set(targets.map(Link.key(for:))).sorted()) + touchedPaths
    return try Set(candidates).filter { try Note.isNote($0) && entry(at: $0)?.content != nil }
  }
}
