extension Notebook {
  /// Warns of the links that some edits have broken or led elsewhere. Taking a step back respells none.
  package func warnOfLinks(brokenBy edits: [FileEdit]) throws {
    try find { finder in
      let catalog: Catalog = try finder.catalog()
      guard catalog.transaction.confinement == nil else { return }
      let broken: [String] = try catalog.links(brokenBy: edits.filter { ($0.after ?? $0.before)?.entry.content != nil })
      guard !broken.isEmpty else { return }
      let more: String = broken.count > 5 ? "; and \(broken.count - 5) more" : ""
      catalog.transaction.warn(
        "these links now lead nowhere or elsewhere: " + broken.prefix(5).joined(separator: "; ") + more)
    }
  }
}

extension Catalog {
  fileprivate func links(brokenBy edits: [FileEdit]) throws -> [String] {
    let placed: [FileEdit] = edits.filter { $0.before?.path != $0.after?.path }
    let byNewPath: [TreePath?: FileEdit] = Dictionary(edits.map { ($0.after?.path, $0) }) { first, _ in first }
    let byOldPath: [TreePath?: FileEdit] = Dictionary(placed.map { ($0.before?.path, $0) }) { first, _ in first }
    let linkers: [TreePath] = try notes(linkingTo: placed.flatMap(\.paths).map(Link.key(for:)))
    let sources: [LinkSource] = Set(linkers + edits.compactMap(\.after?.path)).filter(LinkSource.canHoldLinks).sorted()
      .compactMap { try? LinkSource(at: $0, in: files) }.filter { !$0.links.isEmpty }
    guard !sources.isEmpty else { return [] }

    let paths: [TreePath] = try files.visibleFiles()
    let earlier: Set<TreePath> = Set(paths).subtracting(placed.compactMap(\.after?.path)).union(
      placed.compactMap(\.before?.path))
    let after = LinkResolver(paths: paths, names: try names())
    let before = LinkResolver(paths: Array(earlier))
    return sources.flatMap { source in
      let edit: FileEdit? = byNewPath[source.path]
      let oldText: Bytes = edit == nil ? source.bytes : (try? edit?.before?.text()) ?? []
      return source.links.filter { link in
        guard let address = link.address else { return false }
        let now: TreePath? = after.resolve(address, from: source.path)
        guard oldText.firstOffset(of: Bytes(source.bytes[link.range])) != nil else { return now == nil }
        guard let then = before.resolve(address, from: edit?.before?.path ?? source.path) else { return false }
        return now == nil || now != (byOldPath[then].map { $0.after?.path } ?? then)
      }
      .map { "\($0.destination) in \(source.path)" }
    }
  }
}
