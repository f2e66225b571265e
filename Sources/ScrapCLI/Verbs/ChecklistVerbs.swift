extension Verb {
  static let checklists: [Verb] = [
    Verb(
      "items", Operand.note.optional, summary: "List a note's items, with their numbers.", options: [.note],
      effect: .reads
    ) { arguments, shell in
      let items: [(Int, Checklist.Item)] = Array(zip(1..., try shell.checklist(arguments).items))
      return Report(json: items.map { $1.fields(number: $0) }) { lines(of: items, indent: 0, on: $0) }
        .noting("No items.", if: items.isEmpty)
    },

    Verb(
      "add", .text("TEXT"), summary: "Add an item to a note's checklist.", options: [.note, .matching],
      example: "passport", effect: .writes
    ) { arguments, shell in
      try shell.perform(on: shell.notes(arguments), arguments) { AddItems([arguments["TEXT"]], to: $0) }
    },

    onItems("check", summary: "Tick items.", example: "1 socks") { CheckItems($0, in: $1) },
    onItems("uncheck", summary: "Untick items.", example: "passport") { CheckItems($0, in: $1, isChecked: false) },
    onItems("toggle", summary: "Tick the items that are open, and untick the others.", example: "2 3") {
      ToggleItems($0, in: $1)
    },

    Verb(
      "reword", .one("ITEM"), .text("TEXT"), summary: "Change an item's text.", options: [.note],
      example: "2 woollen socks", effect: .writes
    ) { arguments, shell in
      let list: Checklist = try shell.checklist(arguments)
      return try shell.perform(
        RewordItem(list.item(matching: arguments["ITEM"]), in: list.path, to: arguments["TEXT"]), arguments)
    },

    Verb(
      "reorder", .one("ITEM"), .one("POSITION"), summary: "Move an item, with all that is nested in it.",
      options: [.note],
      example: "socks 1", effect: .writes
    ) { arguments, shell in
      let list: Checklist = try shell.checklist(arguments)
      let position: Int = try arguments.number(arguments["POSITION"], called: "POSITION") ?? 1
      return try shell.perform(
        ReorderItem(list.item(matching: arguments["ITEM"]), in: list.path, to: position), arguments)
    },

    onItems("remove", summary: "Remove items.", example: "adapter") { RemoveItems($0, from: $1) },

    Verb(
      "todo", Operand.query.optional, summary: "List the open items of all notes that are not archived.",
      example: "tag:trip", effect: .reads
    ) { arguments, shell in
      let (notebook, query): (Notebook, Query) = (try shell.notebook, try shell.query(arguments))
      let notes: [NoteSummary] = try notebook.notes(matching: query).filter {
        $0.doneCount < $0.itemCount && (!$0.isArchived || query.mentionsArchived)
      }
      let lists: [TreePath: [Checklist]] = Dictionary(grouping: try shell.checklists(of: notes.map(\.path)), by: \.path)
      let open: [(note: NoteSummary, items: [(Int, Checklist.Item)])] = notes.compactMap { note in
        lists[note.path]?.first.map { (note, zip(1..., $0.items).filter { !$1.isChecked }) }
      }
      return Report(json: open.flatMap { note, items in items.map { $1.fields(number: $0) + ["path": note.path] } }) {
        terminal in open.flatMap { [$0.note.label] + lines(of: $0.items, indent: 2, on: terminal) }
      }.noting("Nothing to do.", if: open.isEmpty)
    },
  ]

  /// Numbered items. On a terminal, a long one goes on below its own text.
  private static func lines(of items: [(Int, Checklist.Item)], indent: Int, on terminal: Terminal) -> [StyledText] {
    var table: Table = Table(
      [.init(alignment: .right), .init(), .init(minimumWidth: 10)], rows: items.map { $1.row(number: $0) })
    (table.wrapsCells, table.separator) = (true, " ")
    return table.lines(width: terminal.isInteractive ? terminal.columns - indent : nil).map {
      .repeating(" ", indent) + $0
    }
  }

  private static func onItems(
    _ name: String, summary: String, example: String,
    command: @escaping @Sendable ([Checklist.Item], TreePath) -> any Command
  ) -> Verb {
    Verb(name, .many("ITEM"), summary: summary, options: [.note, .matching], example: example, effect: .writes) {
      arguments, shell in
      let commands: [any Command] = try shell.items(arguments).map { command($0.items, $0.note) }
      guard commands.count != 1 else { return try shell.perform(commands[0], arguments) }
      let title: String =
        "\(name.prefix(1).uppercased())\(name.dropFirst()) \(arguments["ITEM"]) in \(commands.count.counting("note"))"
      return try shell.perform(
        Edit(title) { files in for command in commands { try command.perform(on: &files) } }, arguments)
    }
  }
}

/// A command that a verb puts together on the spot.
struct Edit: Command {
  let name: String
  let body: (inout FileTree) throws -> Void

  init(_ name: String, _ body: @escaping (inout FileTree) throws -> Void) { (self.name, self.body) = (name, body) }

  func perform(on files: inout FileTree) throws { try body(&files) }
}
