// What steps did to the parts of a text, going by nothing but the two sides of each change.
extension VersionTexts {
  /// Those of some parts that one of `removers` removed, and that none of `writers` wrote again in knowledge of that.
  func standingRemovals(of parts: Set<TextParts.ID>, by removers: [Version.ID], unless writers: [Version.ID])
    -> Set<TextParts.ID>
  {
    let mayRemove: Set<Version.ID> = Set(removers)
    let mayWrite: Set<Version.ID> = Set(writers)
    var open: Set<TextParts.ID> = parts
    var written: [(by: Version.ID, parts: Set<TextParts.ID>)] = []
    for id in mayRemove.union(mayWrite).sorted(by: >) where !open.isEmpty {
      // No text is read once every part is known to have been written later.
      let exposed: Set<TextParts.ID> = open.subtracting(
        written.lazy.filter { self.graph.surelyFollows($0.by, id) }.flatMap(\.parts))
      guard !exposed.isEmpty, let change = graph[id].record?.change, change.before?.value != change.after?.value,
        let before = ids(in: change.before), let after = ids(in: change.after)
      else { continue }
      let added: Set<TextParts.ID> = exposed.intersection(after).subtracting(before)
      let removed: Set<TextParts.ID> = exposed.intersection(before).subtracting(after)
      if mayWrite.contains(id), !added.isEmpty { written.append((id, added)) }
      if mayRemove.contains(id), !removed.isEmpty { open.subtract(removed.subtracting(keptElsewhere(by: id))) }
    }
    return parts.subtracting(open)
  }

  /// The parts that a version's step left in another place of the same file, or in a conflict copy.
  private func keptElsewhere(by id: Version.ID) -> Set<TextParts.ID> {
    if graph.setsAside(id) { return ids(in: graph[id].record?.change.before) ?? [] }
    let places: [Version.ID] = graph.versions(of: graph.file(of: id)).filter {
      graph[$0].position == graph[id].position
    }
    return Set(places.flatMap { self.parts(of: $0)?.ids ?? [] })
  }

  /// The parts on one side of a change: none if the file was not there, and `nil` if its text is missing.
  private func ids(in side: FileVersion?) -> Set<TextParts.ID>? {
    guard let side else { return [] }
    return parts(of: side)?.ids
  }
}
