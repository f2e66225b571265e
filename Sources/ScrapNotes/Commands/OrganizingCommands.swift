/// Adds tags to the front matter of notes that lack them.
public struct TagNotes: Command, Sendable {
  private let notes: [TreePath]
  private let tags: [String]

  /// Adds tags, which may be given with "#".
  public init(_ notes: [TreePath], with tags: [String]) {
    self.notes = notes
    self.tags = tags
  }

  /// What history shows for the step.
  public var name: String { "Tag \(Wording.notes(notes)) with \(Wording.list(tags.map(Wording.quoted), "tags"))" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if a note does not exist, or `invalid` if a tag is not valid or
  ///   the front matter cannot be edited as it is written.
  public func perform(on files: inout FileTree) throws {
    let names: [String] = try tags.map(Tag.requireNewName)
    try files.editNotes(notes) { try $0.addTags(names) }
  }
}

/// Removes tags, and those nested in them, from the front matter and the text of notes.
public struct UntagNotes: Command, Sendable {
  private let notes: [TreePath]
  private let tags: [String]

  /// Removes tags in any case. One that stands among words loses only its "#".
  public init(_ notes: [TreePath], removing tags: [String]) {
    self.notes = notes
    self.tags = tags
  }

  /// What history shows for the step.
  public var name: String { "Untag \(Wording.list(tags.map(Wording.quoted), "tags")) from \(Wording.notes(notes))" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if a note does not exist, or `invalid` if a tag is not valid or
  ///   the front matter cannot be edited as it is written.
  public func perform(on files: inout FileTree) throws {
    let removed = Tag.Family(try tags.map(Tag.requireName))
    try files.editNotes(notes) { try $0.mapTags { removed.contains($0) ? nil : $0 } }
  }
}

/// Renames a tag in the front matter and the text of notes. "old/part" becomes "new/part".
public struct RetagNotes: Command, Sendable {
  private let notes: [TreePath]
  private let old: String
  private let new: String

  /// Renames `old`, in any case, in those of the notes that have it.
  public init(_ notes: [TreePath], from old: String, to new: String) {
    self.notes = notes
    self.old = old
    self.new = new
  }

  /// What history shows for the step.
  public var name: String { "Retag \(Wording.quoted(old)) as \(Wording.quoted(new)) in \(Wording.notes(notes))" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if a note does not exist, or `invalid` if a tag is not valid or
  ///   the front matter cannot be edited as it is written.
  public func perform(on files: inout FileTree) throws {
    let old: String = try Tag.requireName(old)
    let new: String = try Tag.requireNewName(new)
    try files.editNotes(notes) { try $0.mapTags { Tag.renaming($0, from: old, to: new) } }
  }
}

/// Archives notes, or brings them back.
public struct ArchiveNotes: Command, Sendable {
  private let notes: [TreePath]
  private let isArchived: Bool

  /// Sets `archived` in the front matter, or removes it if `isArchived` is false.
  public init(_ notes: [TreePath], isArchived: Bool = true) {
    self.notes = notes
    self.isArchived = isArchived
  }

  /// What history shows for the step.
  public var name: String { "\(isArchived ? "Archive" : "Unarchive") \(Wording.notes(notes))" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if a note does not exist, or `invalid` if the front matter cannot
  ///   be edited as it is written.
  public func perform(on files: inout FileTree) throws {
    try files.editNotes(notes) { try $0.setFlag(isArchived, for: "archived") }
  }
}

/// Pins notes, or unpins them.
public struct PinNotes: Command, Sendable {
  private let notes: [TreePath]
  private let isPinned: Bool

  /// Sets `pinned` in the front matter, or removes it if `isPinned` is false.
  public init(_ notes: [TreePath], isPinned: Bool = true) {
    self.notes = notes
    self.isPinned = isPinned
  }

  /// What history shows for the step.
  public var name: String { "\(isPinned ? "Pin" : "Unpin") \(Wording.notes(notes))" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if a note does not exist, or `invalid` if the front matter cannot
  ///   be edited as it is written.
  public func perform(on files: inout FileTree) throws {
    try files.editNotes(notes) { try $0.setFlag(isPinned, for: "pinned") }
  }
}
