/// A file, a folder or a symbolic link in a tree.
public struct FileEntry: Sendable {
  /// What an entry is.
  public enum Kind: Sendable {
    /// A regular file.
    case file(FileContent)
    /// A folder.
    case folder
    /// A symbolic link, which a tree never follows.
    case link(target: String)
  }

  /// What the entry is.
  public var kind: Kind
  /// The POSIX permission bits, or `nil` for those that new files get.
  public var permissions: UInt16?
  /// When the content last changed, or `nil` for the time at which it is saved.
  public var modified: Date?
  /// What storage said of the entry when it was found there.
  package var stamp: Stamp?

  /// An entry that is not yet stored anywhere.
  public init(_ kind: Kind, permissions: UInt16? = nil, modified: Date? = nil) {
    self.kind = kind
    self.permissions = permissions
    self.modified = modified
  }

  /// A file's content, or `nil` for a folder or a link.
  public var content: FileContent? { if case .file(let content) = kind { content } else { nil } }

  /// Whether the entry is a folder.
  public var isFolder: Bool { if case .folder = kind { true } else { false } }

  package var linkTarget: String? { if case .link(let target) = kind { target } else { nil } }

  /// Whether both are the same kind of entry with the same bytes, whatever their permissions and times.
  package func hasSameContent(as other: FileEntry) throws -> Bool {
    switch (kind, other.kind) {
    case (.folder, .folder): true
    case (.link(let left), .link(let right)): left.utf8.elementsEqual(right.utf8)
    case (.file(let left), .file(let right)):
      try (stamp?.isSettled == true && stamp == other.stamp) || left.isEqual(to: right)
    default: false
    }
  }
}

/// A summary of a stored entry that changes whenever the entry does.
package struct Stamp: Hashable, Sendable {
  package var value: UInt64
  /// False for an entry so fresh that a second change within the same clock tick would not show.
  package var isSettled: Bool
  /// When the entry last changed in this place, if the store knows. Unlike a file's own time, no copying tool sets it.
  package var changed: Date?

  package init(_ parts: UInt64..., isSettled: Bool = true, changed: Date? = nil) {
    value = parts.reduce(0, Self.mix)
    self.isSettled = isSettled
    self.changed = changed
  }

  /// Folds one more number into a summary, the same way in every process.
  package static func mix(_ summary: UInt64, _ part: UInt64) -> UInt64 {
    let product: (high: UInt64, low: UInt64) = (summary ^ part ^ 0x2545_F491_4F6C_DD1D)
      .multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
    return product.high ^ product.low
  }
}

/// An entry and the path at which it stands.
package struct PlacedEntry: Sendable {
  package var path: TreePath
  package var entry: FileEntry

  package init(_ path: TreePath, _ entry: FileEntry) {
    self.path = path
    self.entry = entry
  }
}
