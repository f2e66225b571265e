extension AnyParameter {
  fileprivate static let tags = Parameter<[String]>("NAME", .rest, .tag, key: "tags", summary: "The tags' names.")
  fileprivate static let old = Parameter<String>("OLD", .word, .tag, summary: "The tag's present name.")
  fileprivate static let new = Parameter<String>("NEW", .word, .tag, summary: "The tag's new name.")
}

extension Verb {
  static let organizing: [Verb] = [
    bookmark,
    onNotes(
      "tag", .tags, summary: "Add tags to a note's front matter.", example: "--where in:Trips travel"
    ) { TagNotes($0, with: $1[.tags]) },
    onNotes("untag", .tags, summary: "Take tags off a note.", example: "travel") {
      UntagNotes($0, removing: $1[.tags])
    },

    Verb(
      "retag", .old, .new,
      summary: "Rename a tag, and those nested in it, in every note that has it.",
      options: [.note, .matching], example: "travel trips", effect: .writes
    ) { input, context in
      let old: String = Tag.name(from: input[.old]) ?? ""
      let isNarrowed: Bool = input.has(.note) || input.has(.matching)
      let notes: [TreePath] =
        try isNarrowed
        ? context.notes(input)
        : context.notebook.notes().filter { $0.tags.contains { Tag.matches($0, old) } }.map(\.path)
      let change: ChangeResult = try context.perform(on: notes, input) {
        RetagNotes($0, from: input[.old], to: input[.new])
      }
      return RetagResult(change: change, unusedTag: notes.isEmpty && !isNarrowed ? old : nil)
    },

    onNotes(
      "archive", .noteName, summary: "Leave a note out of listings.",
      example: "--where \"is:bookmark before:1y\""
    ) { notes, _ in ArchiveNotes(notes) },
    onNotes("unarchive", .noteName, summary: "List a note again.", example: "Packing") { notes, _ in
      ArchiveNotes(notes, isArchived: false)
    },
    onNotes("pin", .noteName, summary: "Put a note first in listings.", example: "Packing") { notes, _ in
      PinNotes(notes)
    },
    onNotes("unpin", .noteName, summary: "Put a note back among the others.", example: "Packing") {
      notes, _ in PinNotes(notes, isPinned: false)
    },
  ]

  private static func onNotes(
    _ name: String, _ operand: AnyParameter, summary: String, example: String,
    command: @escaping @Sendable ([TreePath], Input) -> any Command
  ) -> Verb {
    Verb(name, operand, summary: summary, options: [.note, .matching], example: example, effect: .writes) {
      input, context in
      try context.perform(on: context.notes(input), input) { command($0, input) }
    }
  }
}
