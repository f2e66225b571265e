extension FileTree {
  /// A sentence for each link to a file or a heading that is missing. This reads every note.
  package func brokenLinks() throws -> [String] {
    let paths: [TreePath] = try visibleFiles()
    let resolver = LinkResolver(paths: paths, names: try names(ofNotesAmong: paths))
    var placeTests: [TreePath: (String) -> Bool] = [:]
    return paths.filter(LinkSource.canHoldLinks).flatMap { note in
      ((try? LinkSource(at: note, in: self).links) ?? []).compactMap { link -> String? in
        guard link.syntax != .definition, let address = link.address else { return nil }
        guard let target = resolver.resolve(address, from: note) else {
          return "\(note) links to \(link.destination), which is missing"
        }
        guard let place = address.heading, !place.isEmpty, Note.isNote(target),
          let has = placeTests[target] ?? (try? noteText(at: target).placeTest())
        else { return nil }
        placeTests[target] = has
        return has(place)
          ? nil
          : "\(note) links to \(link.destination), but \(target) has no such \(place.hasPrefix("^") ? "block" : "heading")"
      }
    }
  }
}
