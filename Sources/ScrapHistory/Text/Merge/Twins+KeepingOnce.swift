extension Twins {
  /// The pieces, with each pair of twins that both got in either kept once or made a clash.
  func keptOnce(in pieces: [MergePiece]) -> [MergePiece] {
    guard !pairs.isEmpty else { return pieces }
    var indices: [MergePiece.Source: Int] = [:]
    for (index, piece) in pieces.enumerated() {
      for source in piece.lines.compactMap(\.source) { indices[source] = index }
    }
    var dropped: Set<Int> = []
    var clashing: Set<Int> = []
    var exclusive: Set<Int> = []
    var echoes: Set<Int> = []
    for pair in pairs {
      let ours: [Int] = pair.ours.compactMap { indices[MergePiece.Source(side: .ours, index: $0)] }
      let theirs: [Int] = pair.theirs.compactMap { indices[MergePiece.Source(side: .theirs, index: $0)] }
      guard let mine = ours.first, let yours = theirs.first else { continue }
      if pair.kind == .interchangeable, case .line = pieces[mine], case .line = pieces[yours] {
        dropped.insert(max(mine, yours))
        continue
      }
      clashing.formUnion(ours + theirs)
      if pair.kind == .exclusive { exclusive.formUnion(ours + theirs) }
      if pair.kind == .interchangeable || pair.kind == .same { echoes.formUnion(pair.theirs) }
    }
    return pieces.indices.filter { !dropped.contains($0) }.map { index in
      guard clashing.contains(index) else { return pieces[index] }
      var clash: MergePiece.Clash = Self.clash(from: pieces[index])
      if exclusive.contains(index) { clash.isExclusive = true }
      for line in clash.theirs.indices {
        if let source = clash.theirs[line].source, echoes.contains(source.index) { clash.theirs[line].isEcho = true }
      }
      return .clash(clash)
    }
  }

  /// A clash in which one side has the line and the other has nothing.
  private static func clash(from piece: MergePiece) -> MergePiece.Clash {
    switch piece {
    case .clash(let clash):
      return clash
    case .line(let line):
      guard let source = line.source, source.side == .ours else {
        return MergePiece.Clash(ours: [], theirs: [line], place: line.position..<line.position)
      }
      return MergePiece.Clash(ours: [line], theirs: [], place: source.index..<source.index + 1)
    }
  }
}
