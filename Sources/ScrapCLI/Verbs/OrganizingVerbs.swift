extension Verb {
  static let organizing: [Verb] = [
    bookmark,
    onNotes(
      "tag", .many("NAME", .tag), summary: "Add tags to a note's front matter.", example: "--where in:Trips travel"
    ) { TagNotes($0, with: $1.words("NAME")) },
    onNotes("untag", .many("NAME", .tag), summary: "Take tags off a note.", example: "travel") {
      UntagNotes($0, removing: $1.words("NAME"))
    },

    Verb(
      "retag", .one("OLD", .tag), .one("NEW", .tag),
      summary: "Rename a tag, and those nested in it, in every note that has it.",
      options: [.note, .matching], example: "travel trips", effect: .writes
    ) { arguments, shell in
      let old: String = Tag.name(from: arguments["OLD"]) ?? ""
      let isNarrowed: Bool = arguments.has(.note) || arguments.has(.matching)
      let notes: [TreePath] =
        try isNarrowed
        ? shell.notes(arguments)
        : shell.notebook.notes().filter { $0.tags.contains { Tag.matches($0, old) } }.map(\.path)
      return try shell.perform(on: notes, arguments) { RetagNotes($0, from: arguments["OLD"], to: arguments["NEW"]) }
        .noting("No note has the tag \(old).", if: notes.isEmpty && !isNarrowed)
    },

    onNotes(
      "archive", Operand.note.optional, summary: "Leave a note out of listings.",
      example: "--where \"is:bookmark before:1y\""
    ) { notes, _ in ArchiveNotes(notes) },
    onNotes("unarchive", Operand.note.optional, summary: "List a note again.", example: "Packing") { notes, _ in
      ArchiveNotes(notes, isArchived: false)
    },
    onNotes("pin", Operand.note.optional, summary: "Put a note first in listings.", example: "Packing") { notes, _ in
      PinNotes(notes)
    },
    onNotes("unpin", Operand.note.optional, summary: "Put a note back among the others.", example: "Packing") {
      notes, _ in PinNotes(notes, isPinned: false)
    },
  ]

  private static func onNotes(
    _ name: String, _ operand: Operand, summary: String, example: String,
    command: @escaping @Sendable ([TreePath], Arguments) -> any Command
  ) -> Verb {
    Verb(name, operand, summary: summary, options: [.note, .matching], example: example, effect: .writes) {
      arguments, shell in
      try shell.perform(on: shell.notes(arguments), arguments) { command($0, arguments) }
    }
  }
}
