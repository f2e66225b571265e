extension Document {
  /// A file as it was when somebody began to edit it, with no lock held.
  package struct Checkout {
    package let path: TreePath
    package let bytes: Bytes
    package let position: Position

    /// Where editing goes on from, after `edited` has been checked in.
    package func continued(with edited: Bytes, savedBy merge: MergeResult) -> Checkout {
      guard let step = merge.step, let saved = merge.edits.compactMap(\.after).first(where: { !$0.entry.isFolder })
      else { return Checkout(path: path, bytes: edited, position: position) }
      return Checkout(path: saved.path, bytes: edited, position: step.position)
    }
  }

  package func checkOut(_ path: TreePath) throws -> Checkout {
    try withTransaction { transaction in
      try transaction.scanner.notice([path])
      return Checkout(
        path: path, bytes: try transaction.files.bytes(at: path), position: try transaction.index.last() ?? .start)
    }
  }

  /// Where the file is now, or `nil` if it is gone.
  package func currentPath(of checkout: Checkout) throws -> TreePath? {
    try withTransaction { transaction in
      try transaction.scanner.notice([checkout.path])
      return try transaction.fileHistories.follow(checkout.path, from: checkout.position)
    }
  }

  /// Saves the edited file as one step, merged with whatever happened to it meanwhile. Where they clash, both stay.
  package func checkIn(_ checkout: Checkout, edited: Bytes, name: String, coalescing key: String? = nil) throws
    -> MergeResult
  {
    try withTransaction { transaction in
      let sides: [PlacedEntry] = [checkout.bytes, edited].map {
        PlacedEntry(checkout.path, FileEntry(.file(FileContent($0))))
      }
      try transaction.scanner.notice([checkout.path])
      let replay = try Replay(
        [FileEdit(before: sides[0], after: sides[1])], on: transaction.files, policy: .keepBoth
      ) {
        try transaction.fileHistories.follow($0, from: checkout.position)
      }
      transaction.warnOfJoinedLines(in: replay)
      let performed: Performed = try transaction.perform(name, coalescing: key) { try $0.apply(replay.edits) }
      return MergeResult(step: performed.step, conflicts: replay.conflicts, edits: performed.edits)
    }
  }
}
