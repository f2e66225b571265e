/// A link or an embed in a note, and where it leads.
public struct Link: Codable, Hashable, Sendable {
  /// The words that a reader sees.
  public let text: String
  /// What the link names, as the note spells it.
  public let destination: String
  /// The file of the document that the link leads to.
  public let target: TreePath?
  /// The address, if the link leads outside the document.
  public let url: String?
  /// Whether the target is shown in place, as a picture is.
  public let isEmbed: Bool

  /// Whether the link names a file that the document lacks.
  public var isDangling: Bool { target == nil && url == nil }

  /// The same link as if its file were not there.
  var dangling: Link { Link(text: text, destination: destination, target: nil, url: url, isEmbed: isEmbed) }

  /// What every link to a file has in common: its name, folded, without the extensions of notes.
  package static func key(for path: TreePath) -> String {
    var name = TreePath(Folding.key(path.components.last ?? ""))
    while name.description.utf8.count <= 1024, Note.extensions.contains(name.extension) { name = TreePath(name.stem) }
    return name.description
  }

  /// The links of a note or a canvas, for callers that keep one resolver for many notes.
  package static func all(in note: TreePath, of files: FileTree, resolver: LinkResolver) throws -> [Link] {
    try LinkSource(at: note, in: files).links.filter { $0.syntax != .definition }.map { link in
      let address: LinkAddress? = link.address
      return Link(
        text: link.text, destination: link.destination, target: address.flatMap { resolver.resolve($0, from: note) },
        url: address == nil ? link.destination : nil, isEmbed: link.isEmbed)
    }
  }
}

/// A link, seen from the file that it leads to.
public struct Backlink: Codable, Hashable, Sendable {
  /// The note or canvas that holds the link.
  public let note: TreePath
  /// The link.
  public let link: Link
}

extension Note {
  /// The attachments that the note's file links to, in order. This lists the whole tree.
  package func attachments(in files: FileTree) throws -> [TreePath] {
    var seen: Set<TreePath> = []
    return try Link.all(in: path, of: files, resolver: LinkResolver(in: files)).compactMap(\.target).filter {
      Self.isAttachment($0) && seen.insert($0).inserted
    }
  }

  /// Whether a file is an attachment: visible, and neither a note nor the manifest.
  public static func isAttachment(_ path: TreePath) -> Bool {
    !isNote(path) && !path.isHidden && path != "manifest.json" && path != "mimetype"
  }
}
