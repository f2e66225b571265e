extension NoteText {
  /// Links to each file in a paragraph at the end, also if the note links to it further up.
  package mutating func addLinks(to files: [TreePath]) throws {
    let start: Int = bytes.count
    var seen: Set<TreePath> = []
    let links: [String] = files.filter { seen.insert($0).inserted }.map { AttachmentFolder.link(to: $0, from: path) }
    append(links.joined(separator: "\n\n"), isSetApart: true)
    let added: [LinkAddress] = try wholeOutline().links.filter { $0.range.upperBound > start }.compactMap(\.address)
    guard seen.isSubset(of: added.compactMap { path.parent.resolving($0.path) }) else {
      throw ScrapError.cannotEdit(path, .openBlock)
    }
  }

  /// Points the links of the body to other files, and changes nothing else. Fragments, such as "#page=2", stay.
  ///
  /// `target` is asked about each link that can be rewritten, and returns `nil` to leave it. A wiki link that gets a
  /// target becomes a Markdown link, which can spell any path and which every app reads.
  package mutating func relink(to target: (_ destination: String, LinkAddress?) -> TreePath?) {
    apply(
      outline().links.compactMap { link in
        guard link.pathRange != nil, let file = target(link.destination, link.address),
          let range = link.fileRange(in: bytes, isLiteral: file.name.utf8.contains { $0 == "?" })
        else { return nil }
        let destination: String = LinkAddress.destination(of: file, from: path)
        guard link.isWiki else { return Splice(range, with: destination.utf8) }
        let fragment: String = link.address?.heading.map { "#" + LinkAddress.percentEncoded($0) } ?? ""
        return Splice(
          link.range, with: "\(link.isEmbed ? "!" : "")[\(Markdown.escape(link.text))](\(destination)\(fragment))".utf8)
      })
  }
}
