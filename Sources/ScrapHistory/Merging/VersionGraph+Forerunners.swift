extension VersionGraph {
  /// The files of which one may be the continuation, among those that have a certain version.
  ///
  /// A file that another program renamed and rewrote at once is on record as a deletion and a creation in one step.
  /// Only some line that both have still hints at that.
  func possibleForerunners(of file: FileID, read: (FileVersion) -> Bytes?, having isWanted: (Version) -> Bool)
    -> [TreePath]
  {
    guard let creation = self[file.first].record, creation.step.kind == .outside, creation.change.before == nil
    else { return [] }
    let deleted: [FileVersion] = deletions(in: creation.step.id).compactMap { deletion in
      guard versions(of: self.file(of: deletion)).contains(where: { isWanted(self[$0]) }) else { return nil }
      return self[deletion].record?.change.before
    }
    guard !deleted.isEmpty, let lines = creation.change.after.flatMap(read).map(LineProfile.init) else { return [] }
    return deleted.filter { read($0).map { LineProfile($0).likeness(to: lines) > 0 } == true }.map(\.path)
  }
}
