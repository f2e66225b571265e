/// What a notebook knows of links and names without reading every note.
package struct LinkIndex: Sendable {
  /// Gives the notes whose ``NoteAnalysis/linkKeys`` hold any of some keys, and every board.
  var linkers: @Sendable (_ keys: [String]) throws -> [TreePath]
  var names: @Sendable () throws -> [NoteName]
  var warn: @Sendable (String) -> Void = { _ in }
}

/// A command that must know who links to a file. Without an index it reads every note.
package protocol LinkAwareCommand: Command {
  var linkIndex: LinkIndex? { get set }
}

extension FileTree {
  /// The notes and boards that may link to any of some files, or with `orName` hold one's name.
  ///
  /// Those changed in this tree count, since no index has seen them.
  func files(thatMayLinkTo targets: [TreePath], orName: Bool = false, index: LinkIndex?) throws -> Set<TreePath> {
    func canLink(_ path: TreePath) -> Bool { Note.isNote(path) || Board.isBoard(path) }
    let keys: Set<String?> = Set(targets.map(Link.key(for:)) + (orName ? targets.map(Mention.key(for:)) : []))
    guard let index, !keys.contains(nil) else { return Set(try visibleFiles().filter(canLink)) }
    let candidates: [TreePath] = try index.linkers(keys.compactMap(\.self).sorted()) + touchedPaths
    return try Set(candidates).filter { try canLink($0) && entry(at: $0)?.content != nil }
  }
}
