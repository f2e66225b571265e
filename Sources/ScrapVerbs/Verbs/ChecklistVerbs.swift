extension AnyParameter {
  private static let itemSummary: String =
    "an id, a number from 1, or a part of the item's text that no other item has."

  static let items = Parameter<[String]>("ITEM", .rest, key: "items", summary: "Each is \(itemSummary)")
  fileprivate static let item = Parameter<String>("ITEM", summary: "The item: \(itemSummary)")
  fileprivate static let text = Parameter<String>("TEXT", .rest, summary: "The item's text.")
  fileprivate static let position = Parameter<Int>("POSITION", summary: "The number that the item is to have.")
  fileprivate static let under = Parameter<String?>(
    option: "--under", value: "ITEM", summary: "Nest it in this item.")
  fileprivate static let due = Parameter<String?>(
    option: "--due", value: "WHEN",
    summary: "List only those due by then, soonest first. It takes a date, today, tomorrow or a span such as 7d.")
}

extension Verb {
  static let checklists: [Verb] = [
    Verb(
      "items", .noteName, summary: "List a note's items, with their numbers.", options: [.note],
      effect: .reads
    ) { input, context in
      ItemListResult(items: ItemRecord.all(in: try context.checklist(input)))
    },

    Verb(
      "add", .text, summary: "Add an item to a note's checklist.", options: [.note, .matching, .under],
      example: "passport", effect: .writes
    ) { input, context in
      guard let parent = input[.under] else {
        return try context.perform(on: context.notes(input), input) { AddItems([input[.text]], to: $0) }
      }
      if input.has(.matching) { throw UsageError.conflicting("--under", "--where") }
      let list: Checklist = try context.checklist(input)
      return try context.perform(AddSubitems([input[.text]], under: list.item(matching: parent), in: list.path), input)
    },

    onItems("check", summary: "Tick items.", example: "1 socks") { CheckItems($0, in: $1) },
    onItems("uncheck", summary: "Untick items.", example: "passport") { CheckItems($0, in: $1, isChecked: false) },
    onItems("toggle", summary: "Tick the items that are open, and untick the others.", example: "2 3") {
      ToggleItems($0, in: $1)
    },

    Verb(
      "reword", .item, .text, summary: "Change an item's text.", options: [.note],
      example: "2 woollen socks", effect: .writes
    ) { input, context in
      let list: Checklist = try context.checklist(input)
      return try context.perform(
        RewordItem(list.item(matching: input[.item]), in: list.path, to: input[.text]), input)
    },

    Verb(
      "reorder", .item, .position, summary: "Move an item, with all that is nested in it.",
      options: [.note],
      example: "socks 1", effect: .writes
    ) { input, context in
      let list: Checklist = try context.checklist(input)
      let position: Int = try input[.position]
      return try context.perform(
        ReorderItem(list.item(matching: input[.item]), in: list.path, to: position), input)
    },

    onItems("remove", summary: "Remove items.", example: "adapter") { RemoveItems($0, from: $1) },

    Verb(
      "todo", .query, summary: "List the open items of all notes that are not archived.",
      details: "An item falls due on the date after 📅 or \"due\", as in due:2031-03-09.", options: [.due],
      example: "tag:trip", effect: .reads
    ) { input, context in
      let lastDay: String? = try input[.due].map(day(named:))
      let query: Query = try context.query(input[.query])
      let notes: [NoteSummary] = try context.notebook.notes(matching: query).filter {
        $0.doneCount < $0.itemCount && (!$0.isArchived || query.mentionsArchived)
      }
      let lists: [TreePath: [Checklist]] = Dictionary(
        grouping: try context.checklists(of: notes.map(\.path)), by: \.path)
      let result = TodoResult(
        lists: notes.compactMap { note in
          guard let list = lists[note.path]?.first else { return nil }
          return TodoResult.List(
            note: NoteRecord(note), items: ItemRecord.all(in: list).filter { !$0.isChecked && !$0.isCancelled })
        })
      return lastDay.map(result.due(by:)) ?? result
    },
  ]

  /// A span counts forward here, where everywhere else it is an age.
  private static func day(named name: String) throws -> String {
    let now = Date()
    let text: String = name.lowercased() == "tomorrow" ? "1d" : name
    guard let date = Date(dateOrAge: text, now: now) else {
      throw UsageError("\"\(name)\" is not a date", hint: "write 2031-03-09, today, tomorrow, or a span such as 7d")
    }
    let isSpan: Bool = UInt(text.dropLast()) != nil && text.last?.isLetter == true
    return String((isSpan ? now + now.timeIntervalSince(date) : date).localTime.prefix(10))
  }

  private static func onItems(
    _ name: String, summary: String, example: String,
    command: @escaping @Sendable ([Checklist.Item], TreePath) -> any Command
  ) -> Verb {
    Verb(name, .items, summary: summary, options: [.note, .matching], example: example, effect: .writes) {
      input, context in
      let commands: [any Command] = try context.items(input).map { command($0.items, $0.note) }
      guard commands.count != 1 else { return try context.perform(commands[0], input) }
      let title: String =
        "\(name.prefix(1).uppercased())\(name.dropFirst()) \(input.joined(.items)) in \(commands.count.counting("note"))"
      return try context.perform(
        Edit(title) { files in for command in commands { try command.perform(on: &files) } }, input)
    }
  }
}
