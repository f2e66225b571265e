extension NoteText {
  /// Links to each file in a paragraph at the end, also if the note links to it further up.
  mutating func addLinks(to files: [TreePath]) throws {
    let start: Int = bytes.count
    var seen: Set<TreePath> = []
    let links: [String] = files.filter { seen.insert($0).inserted }.map { AttachmentFolder.link(to: $0, from: path) }
    append(links.joined(separator: "\n\n"), isSetApart: true)
    let added: [LinkAddress] = try wholeOutline().links.filter { $0.range.upperBound > start }.compactMap(\.address)
    guard seen.isSubset(of: added.compactMap { path.parent.resolving($0.path) }) else {
      throw ScrapError.cannotEdit(path, .openBlock)
    }
  }

  /// Removes the links to a file: with their lines if they stand alone, and else leaving the words of those that have any.
  mutating func removeLinks(to file: TreePath, resolver: LinkResolver) throws {
    var splices: [Splice] = []
    for link in links(try wholeOutline()) where link.address.flatMap({ resolver.resolve($0, from: path) }) == file {
      if bytes.isAloneOnItsLines(link.range) {
        splices.append(removal(ofLines: bytes.lines(around: link.range)))
      } else if let text = link.textRange, !link.isEmbed {
        splices.append(Splice(removing: link.range.lowerBound..<text.lowerBound))
        splices.append(Splice(removing: text.upperBound..<link.range.upperBound))
      } else {
        splices.append(Splice(link.range, with: (link.syntax == .wiki(nil) && !link.isEmbed ? link.text : "").utf8))
      }
    }
    applyToBody(splices)
  }
}
