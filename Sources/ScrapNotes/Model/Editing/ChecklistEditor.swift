/// Changes the items of a note, which it addresses by their indices.
struct ChecklistEditor {
  private(set) var note: NoteText
  private var outline: Outline
  /// For each task, the index that it had at the start, or `nil` if it is new.
  private(set) var origins: [Int?]

  init(_ note: NoteText) throws {
    self.note = note
    outline = try note.wholeOutline()
    origins = Array(outline.tasks.indices)
  }

  var checklist: Checklist { Checklist(note, outline: outline) }
  var tasks: [Outline.Task] { outline.tasks }

  /// Changes the one byte of each box that is not yet as `state` says, given whether it is closed.
  ///
  /// Unticking opens a cancelled item, and leaves a mark such as "/".
  mutating func setChecked(_ indices: [Int], _ state: (Bool) -> Bool) {
    var splices: [Splice] = []
    for index in Set(indices) {
      let task: Outline.Task = tasks[index]
      let isWanted: Bool = state(task.isChecked || task.isCancelled)
      guard isWanted != task.isChecked || task.isCancelled else { continue }
      splices.append(Splice(task.mark..<task.mark + 1, with: (isWanted ? "x" : " ").utf8))
      outline.tasks[index].isChecked = isWanted
      outline.tasks[index].isCancelled = false
    }
    note.apply(splices)
  }

  mutating func reword(_ titles: [Int: String]) throws {
    guard !titles.isEmpty else { return }
    let count: Int = tasks.count
    note.apply(
      try titles.map { index, title in
        let task: Outline.Task = tasks[index]
        let line: String = try Self.line(for: title)
        let old: Range<Int> = note.titleRange(of: task)
        return old.isEmpty
          ? Splice(task.mark + 2..<note.bytes.lineEnd(at: task.mark), with: (" " + line).utf8)
          : Splice(old, with: line.utf8)
      })
    outline = try note.wholeOutline()
    guard tasks.count == count else { throw ScrapError.cannotEdit(note.path, .listLayout) }
  }

  /// Adds items after the last one and all that it is nested in, or at the end of a note that has none.
  mutating func add(_ items: [Checklist.Item]) throws {
    guard !items.isEmpty else { return }
    if let last = tasks.lastIndex(where: { $0.parent == nil }) {
      try rearrange { edit in for item in items { edit.insert(try Self.content(for: item), at: last, isBefore: false) }
      }
      return
    }
    let lines: [String] = try items.map { "- [\($0.isChecked ? "x" : " ")] \(try Self.line(for: $0.title))" }
    let followsList: Bool = if case .list(nil, _) = outline.lastBlock { true } else { false }
    note.append(lines.joined(separator: "\n"), isSetApart: !followsList)
    outline = try note.wholeOutline()
    guard tasks.count == items.count else { throw ScrapError.cannotEdit(note.path, .openBlock) }
    origins = items.map { _ in nil }
  }

  /// Adds items after the last one that is nested in another.
  mutating func add(_ items: [Checklist.Item], under parent: Int) throws {
    let sibling: Int? = tasks[..<tasks[parent].nestedEnd].lastIndex { $0.parent == parent }
    let previous: [Int?] = try rearrange { edit in
      for content in try items.map(Self.content(for:)) {
        if let sibling { edit.insert(content, at: sibling, isBefore: false) } else { edit.nest(content, in: parent) }
      }
    }
    guard zip(tasks, previous).allSatisfy({ $1 != nil || $0.parent == parent }) else {
      throw ScrapError.cannotEdit(note.path, .listLayout)
    }
  }

  mutating func remove(_ indices: [Int]) throws {
    try rearrange { edit in for index in indices { edit.remove(index) } }
  }

  /// Moves an item to the level of the one at `place`: before it on the way up, after it on the way down.
  mutating func move(_ index: Int, to place: Int) throws {
    guard place != index else { return }
    guard place < index || place >= tasks[index].nestedEnd else {
      throw ScrapError.movedIntoItself(String(utf8: note.bytes[note.titleRange(of: tasks[index])]), in: note.path)
    }
    try rearrange { $0.insert(.task(index), at: place, isBefore: place < index) }
  }

  /// Returns, for each task afterwards, the index that it had.
  @discardableResult
  mutating func rearrange(_ plan: (inout ListEdit) throws -> Void) throws -> [Int?] {
    var edit = ListEdit(note, tasks: tasks)
    try plan(&edit)
    let previous: [Int?]
    (note, outline, previous) = try edit.result()
    origins = previous.map { $0.flatMap { origins[$0] } }
    return previous
  }

  static func content(for item: Checklist.Item) throws -> ListEdit.Content {
    .new(title: try line(for: item.title), isChecked: item.isChecked)
  }

  /// A title as one line that makes one item.
  private static func line(for title: String) throws -> String {
    let line: String = title.singleLine
    guard !line.isEmpty else { throw ScrapError.empty("an item") }
    guard line.first?.isLetter == false, case let outline = Outline(of: "- [ ] \(line)\n  - [ ] next\n"),
      outline.tasks.count != 2 || outline.failure != nil
    else { return line }
    return Markdown.escape(line)
  }
}

extension FileTree {
  mutating func editChecklist(_ path: TreePath, _ edit: (inout ChecklistEditor) throws -> Void) throws {
    try editNote(path) { note in
      var editor = try ChecklistEditor(note)
      try edit(&editor)
      note = editor.note
    }
  }

  /// Changes held items, which `edit` gets as their indices in the note as it is now.
  mutating func editItems(
    _ items: [Checklist.Item], in path: TreePath, _ edit: (inout ChecklistEditor, [Int]) throws -> Void
  ) throws {
    try editChecklist(path) { editor in
      var finder = ItemFinder(in: editor.checklist)
      try edit(&editor, finder.indices(of: items))
      finder.record(editor)
    }
  }
}
