extension Document {
  /// A file as it was when somebody began to edit it, with no lock held.
  package struct Checkout {
    package let path: TreePath
    package let bytes: Bytes
    fileprivate let position: Position
  }

  package func checkOut(_ path: TreePath) throws -> Checkout {
    try withSession { session in
      try session.notice([path])
      return Checkout(
        path: path, bytes: try session.files.bytes(at: path), position: try session.index.last() ?? .start)
    }
  }

  /// Saves the edited file as one step, merged with whatever happened to it meanwhile. Where they clash, both stay.
  package func checkIn(_ checkout: Checkout, edited: Bytes, name: String) throws -> MergeResult {
    try withSession { session in
      let sides: [PlacedEntry] = [checkout.bytes, edited].map {
        PlacedEntry(checkout.path, FileEntry(.file(FileContent($0))))
      }
      try session.notice([checkout.path])
      let replay: Replay = try Replay(
        [FileEdit(before: sides[0], after: sides[1])], on: session.files, policy: .keepBoth
      ) {
        try session.follow($0, from: checkout.position)
      }
      session.warnOfJoinedLines(in: replay)
      return MergeResult(step: try session.perform(name) { try $0.apply(replay.edits) }, conflicts: replay.conflicts)
    }
  }
}
