// All that a client can do. A verb or a parameter that is not named here is out of its reach.
extension Tool {
  static let all: [Tool] = (reading + writing).compactMap(\.self)

  private static let reading: [Tool?] = [
    Tool(
      verb("list"), .none, takes: ["query", "sort", "all"], gives: .notes,
      "List notes with their paths, titles and tags, pinned ones first and then the last changed. A query narrows the list, as in `tag:trip in:Work is:open`."
    ),
    Tool(
      verb("search"), .none, needs: ["query"], gives: .matches,
      "Find the notes that hold all of some words or \"phrases\", best first, each with a snippet. Case and accents are ignored, and archived notes are included."
    ),
    Tool(
      .read, .none, needs: ["note"], takes: ["cursor"], gives: .text,
      "Read a note's whole file, with the version that `write` needs. A long note comes in parts: while the result has `next`, call again with that as `cursor`, and join the texts."
    ),
    Tool(
      verb("links"), .none, needs: ["note"], gives: .links,
      "List the links in a note. `target` is the path that a link leads to, if you can reach it."),
    Tool(verb("backlinks"), .none, needs: ["note"], gives: .backlinks, "List the notes that link to a note."),
    Tool(
      verb("tags"), .none, gives: .tags,
      "List the tags in use, with how many notes have each. `list` with the query `tag:NAME` finds those notes."),
    Tool(
      verb("items"), .none, needs: ["note"], gives: .items,
      "List a note's checklist items, each with the `id` that `check` and `uncheck` take."),
    Tool(
      verb("todo"), .none, takes: ["query", "due"], gives: .openItems,
      "List the open checklist items of all notes, or of those that match a query."),
    Tool(
      verb("history"), .none, takes: ["note", "by", "since", "until"], gives: .steps,
      "List the steps that changed the notes or one note, newest first, with who made each. `since` and `until` take a step, a date or an age such as 2h. `diff` shows what a step changed."
    ),
    Tool(
      verb("diff"), .none, takes: ["step", "to", "since", "until", "note"], gives: .differences,
      "Show as a unified diff what a `step` changed, or all that changed `since` a step, a date or an age such as 2h. Give one of the two. `old` and `new` are a file's paths, and a long patch goes on in the next row."
    ),
  ]

  private static let namingItems: String =
    "Name each by its `id` from `items` or `todo`, or by its words. Avoid numbers, which shift when someone edits the note."

  private static let writing: [Tool?] = [
    Tool(
      verb("new"), .adds, takes: ["title", "text", "in"],
      "Make a note. The title becomes its heading and file name. Nothing is overwritten: a name that is taken gets a number, and `paths` has the one chosen."
    ),
    Tool(
      .writeBack, .alters, needs: ["note", "text", "version"], gives: .written,
      "Replace a note's whole file with your edit of what `read` gave. What others changed since is merged in, and `merged` says so. If they changed the same words, nothing is written and you get the present text. For a small change, prefer `replace` or `append`."
    ),
    Tool(verb("append"), .adds, needs: ["note", "text"], "Add Markdown at the end of a note, on a new line."),
    Tool(
      verb("replace"), .alters, needs: ["note", "old", "new"],
      "Replace every occurrence of an exact text in a note, below its front matter. To change one place only, put enough of the words around it in `old`. It fails if the text is not there."
    ),
    Tool(
      verb("add"), .adds, needs: ["note", "text"], takes: ["under"],
      "Add an open item to a note's checklist. Give only the item's words, without `- [ ]`."),
    Tool(verb("check"), .alters, needs: ["note", "items"], "Tick checklist items in a note. \(namingItems)"),
    Tool(verb("uncheck"), .alters, needs: ["note", "items"], "Untick checklist items in a note. \(namingItems)"),
    Tool(verb("tag"), .adds, needs: ["note", "tags"], "Add tags to a note's front matter."),
    Tool(verb("untag"), .alters, needs: ["note", "tags"], "Take tags off a note."),
    Tool(
      verb("rename"), .alters, needs: ["note", "title"],
      "Change a note's title and file name. The links to it in other notes are rewritten to follow."),
    Tool(
      verb("move"), .alters, needs: ["note", "folder"],
      "Move a note to a folder, which is made if it is missing. Links are rewritten to follow."),
    Tool(
      verb("delete"), .alters, needs: ["note"],
      "Delete a note, with those of its attachments that you can reach and no other note uses. `undo` brings them back."
    ),
    Tool(
      .undoOwn, .alters, takes: ["step"], gives: .undone,
      "Take back your newest step that is still in effect, or the `step` of yours that you name. Everyone else's edits stay. Each call goes one step further back, into earlier conversations too. If others have since changed the same words, nothing is changed."
    ),
  ]

  private static func verb(_ name: String) -> Verb? { VerbGroup.notebook.flatMap(\.verbs).first { $0.name == name } }
}
