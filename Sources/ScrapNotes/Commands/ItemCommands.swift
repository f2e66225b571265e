/// Adds items at the end of the checklists of notes.
public struct AddItems: Command, Sendable {
  private let titles: [String]
  private let notes: [TreePath]

  /// Adds one unticked item for each title. The lines of a title are joined.
  public init(_ titles: [String], to notes: [TreePath]) {
    self.titles = titles
    self.notes = notes
  }

  /// What history shows for the step.
  public var name: String { "Add \(Wording.items(titles)) to \(Wording.notes(notes))" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if a note does not exist, or `invalid` if a title is empty or the
  ///   list cannot be edited as it is written.
  public func perform(on files: inout FileTree) throws {
    let items: [Checklist.Item] = titles.map { Checklist.Item(title: $0) }
    for note in Set(notes).sorted() { try files.editChecklist(note) { try $0.add(items) } }
  }
}

/// Adds items at the end of those that are nested in another.
public struct AddSubitems: Command, Sendable {
  private let titles: [String]
  private let parent: Checklist.Item
  private let note: TreePath

  /// Adds one unticked item for each title, under an item of a note's ``Checklist``.
  public init(_ titles: [String], under parent: Checklist.Item, in note: TreePath) {
    self.titles = titles
    self.parent = parent
    self.note = note
  }

  /// What history shows for the step.
  public var name: String { "Add \(Wording.items(titles)) under \(Wording.quoted(parent.title)) in \(note.stem)" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if the note or the item is gone, `conflict` if the item can no
  ///   longer be told from others with its title, or `invalid` if a title is empty or the list cannot be edited.
  public func perform(on files: inout FileTree) throws {
    try files.editItems([parent], in: note) { editor, indices in
      try editor.add(titles.map { Checklist.Item(title: $0) }, under: indices[0])
    }
  }
}

/// Ticks or unticks items, changing only the mark between the brackets of each.
public struct CheckItems: Command, Sendable {
  private let items: [Checklist.Item]
  private let note: TreePath
  private let isChecked: Bool

  /// Ticks items of a note's ``Checklist``, or unticks them if `isChecked` is false.
  public init(_ items: [Checklist.Item], in note: TreePath, isChecked: Bool = true) {
    self.items = items
    self.note = note
    self.isChecked = isChecked
  }

  /// What history shows for the step.
  public var name: String { "\(isChecked ? "Check" : "Uncheck") \(Wording.items(items.map(\.title))) in \(note.stem)" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if the note or an item is gone, or `conflict` if an item can no
  ///   longer be told from others with its title.
  public func perform(on files: inout FileTree) throws {
    try files.editItems(items, in: note) { editor, indices in editor.setChecked(indices) { _ in isChecked } }
  }
}

/// Ticks those of some items that are open, and unticks the others.
public struct ToggleItems: Command, Sendable {
  private let items: [Checklist.Item]
  private let note: TreePath

  /// Toggles items of a note's ``Checklist``.
  public init(_ items: [Checklist.Item], in note: TreePath) {
    self.items = items
    self.note = note
  }

  /// What history shows for the step.
  public var name: String { "Toggle \(Wording.items(items.map(\.title))) in \(note.stem)" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if the note or an item is gone, or `conflict` if an item can no
  ///   longer be told from others with its title.
  public func perform(on files: inout FileTree) throws {
    try files.editItems(items, in: note) { editor, indices in editor.setChecked(indices, !) }
  }
}

/// Gives an item another title.
public struct RewordItem: Command, Sendable {
  private let item: Checklist.Item
  private let note: TreePath
  private let title: String

  /// Replaces the item's first line after its box.
  public init(_ item: Checklist.Item, in note: TreePath, to title: String) {
    self.item = item
    self.note = note
    self.title = title
  }

  /// What history shows for the step.
  public var name: String { "Reword \(Wording.quoted(item.title)) to \(Wording.quoted(title)) in \(note.stem)" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if the note or an item is gone, or `conflict` if an item can no
  ///   longer be told from others with its title. An empty title is `invalid`.
  public func perform(on files: inout FileTree) throws {
    try files.editItems([item], in: note) { editor, indices in try editor.reword([indices[0]: title]) }
  }
}

/// Moves an item with all that is nested in it.
public struct ReorderItem: Command, Sendable {
  private let item: Checklist.Item
  private let note: TreePath
  private let position: Int

  /// Moves the item beside the one numbered `position`, from 1: before it on the way up, after it on the way down.
  public init(_ item: Checklist.Item, in note: TreePath, to position: Int) {
    self.item = item
    self.note = note
    self.position = position
  }

  /// What history shows for the step.
  public var name: String { "Move \(Wording.quoted(item.title)) to position \(position) in \(note.stem)" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if the note or an item is gone, or `conflict` if an item can no
  ///   longer be told from others with its title. A position beyond the list is `notFound`, and one among the items
  ///   nested in this one is `invalid`.
  public func perform(on files: inout FileTree) throws {
    try files.editItems([item], in: note) { editor, indices in
      guard position > 0, position <= editor.tasks.count else {
        throw ScrapError.noSuchItem(String(position), in: note, count: editor.tasks.count)
      }
      try editor.move(indices[0], to: position - 1)
    }
  }
}

/// Removes items with all that is nested in them. Unindented text below an item stays.
public struct RemoveItems: Command, Sendable {
  private let items: [Checklist.Item]
  private let note: TreePath

  /// Removes items of a note's ``Checklist``.
  public init(_ items: [Checklist.Item], from note: TreePath) {
    self.items = items
    self.note = note
  }

  /// What history shows for the step.
  public var name: String { "Remove \(Wording.items(items.map(\.title))) from \(note.stem)" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if the note or an item is gone, or `conflict` if an item can no
  ///   longer be told from others with its title. A list that cannot be edited as it is written is `invalid`.
  public func perform(on files: inout FileTree) throws {
    try files.editItems(items, in: note) { editor, indices in try editor.remove(indices) }
  }
}
