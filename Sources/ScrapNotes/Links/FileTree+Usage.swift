extension FileTree {
  /// Removes those of some attachments that no note or board links to or names.
  ///
  /// The body of `detached` may still name them, since the words of its links stay.
  mutating func removeUnused(
    _ attachments: Set<TreePath>, detachedFrom detached: TreePath? = nil, resolver: LinkResolver, index: LinkIndex?
  ) throws {
    guard !attachments.isEmpty else { return }
    var unused: Set<TreePath> = attachments
    for user in try files(thatMayLinkTo: Array(attachments), orName: true, index: index).subtracting(attachments) {
      guard Note.isNote(user), try !isOverTextLimit(user) else {
        // A file that cannot be read may name anything.
        guard let text = try? bytes(at: user) else { return }
        unused.subtract(Mention.files(among: unused, namedIn: text[...]))
        continue
      }
      let text: NoteText = try noteText(at: user)
      unused.subtract((text.linkAddresses + text.mentions).compactMap { resolver.resolve($0, from: user) })
      if user != detached { unused.subtract(Mention.files(among: unused, namedIn: text.bytes[...])) }
    }
    for attachment in unused { try remove(attachment) }
  }
}
