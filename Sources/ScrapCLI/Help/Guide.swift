/// What holds for every command. Help, the man pages and the reference all take it from here. Backticks mark what is
/// typed.
enum Guide {
  /// What some commands print with `--json`.
  struct Shape {
    let commands: [String]
    var isArray: Bool = false
    let keys: [String]
    var remark: String?
  }

  static let grammar: [String] = [
    "A shell's command line, a script and the prompt share one grammar. On a command line, options may stand anywhere before `--`, and a value follows its option after a blank or an equals sign. Arguments must be UTF-8.",
    "In a script and at the prompt, a quote opens only at the start of a word, or of a value as in `in:\"Daily Notes\"`, so apostrophes need no escaping. Quotes that belong to the text go inside the other kind: `add 'say \"hello\"'`. TEXT and TITLE are the remaining words, and options end where they begin: `add try head -n 5` is all text, with a warning because it ends like an option. A line that starts with `#` is a comment. A script stops at the first error and names its line.",
    "A word of a QUERY, and the value of `--where`, are read alike. One with blanks is a phrase, as in `--where \"night train\"`, unless it holds a term with a colon or double quotes of its own: `--where \"tag:trip night\"` and `--where '\"night\" \"train\"'` are two terms each. A shell makes `in:Daily Notes` of `in:\"Daily Notes\"`, so such a word names the folder or tag with the whole name if there is one, and is two terms if not. `'in:\"Daily Notes\"'` always means the folder.",
    "Results go to standard output; progress, notices and errors to standard error. Colour, progress bars and the pager are used only on a terminal.",
  ]

  static let terms: [(name: String, meaning: String)] = [
    (
      "DOC",
      "a document, as a folder or as one archive; what is on disk tells which, and a folder or note inside a document means that document, except to `init`, `pack`, `repair` and `scrap-pkg list` or `cat`"
    ),
    (
      "NOTE",
      "a note's path, file name or title, eight or more characters of its id, or an alias, tried in that order; also its path on this machine, as a shell completes it; at the prompt also the start of a title, or a number from the last listing that is no note's name (`archive`, `pin`, `delete` and their opposites take several numbers)"
    ),
    ("ITEM", "an id, a number from 1, or a part of the item's text that no other item has"),
    (
      "QUERY",
      "words and `\"phrases\"` (in the text, the file's name or the front matter's values; inside words too, ignoring case and accents), `tag:NAME`, `in:FOLDER`, `is:\(Query.states.keys.sorted().joined(separator: "|"))`, `has:KEY` or `has:KEY=VALUE` for the front matter (a list matches by any element), and `after:DATE` or `before:DATE` for when a note was created; a leading `-` negates a term or a phrase, in quotes too, and `'\"-keep\"'` finds such text"
    ),
    (
      "STEP",
      "a step's number as `history` shows it, with its suffix where two share one; `diff` and `revert` also take a range such as `12-40`"
    ),
    (
      "WHEN",
      "a step, a mark, a date or time such as `2026-03-09T14:30`, an age such as `10m` or `3d`, or `today` or `yesterday`; a day stands for its start, in local time"
    ),
  ]

  static let keys: [(name: String, meaning: String)] = [
    ("Tab", "Completes commands, options, notes, tags, folders and files."),
    ("Up, Down, Ctrl-R", "Go through earlier lines, or search them. They are kept between runs, until a `forget`."),
    ("Ctrl-C", "Drops the line, or stops the running command."),
    ("Ctrl-D", "Ends the text of `append` or `write`, or leaves the prompt."),
  ]

  static let prompt: String =
    "The prompt reopens the last note, records and tells of the saves that other programs make, as `watch` does, and holds no lock while it waits. An error never ends it. After one, whatever was pasted or typed ahead is dropped rather than run. To paste text of several lines, give `append` or `write` no text first."

  static let statuses: [(name: String, meaning: String)] = [
    ("0", "Done, even if there was nothing to change."),
    ("1", "Failed. That includes having nothing to undo or redo, and any error in a script."),
    ("2", "Wrong usage."),
    ("130", "Interrupted by Ctrl-C."),
  ]

  static let variables: [(name: String, meaning: String)] = [
    (
      "XDG_CACHE_HOME",
      "Holds `scrap/`, with a copy of each file as Scrap last saw it, the indexes and the prompt's history. The default is `~/.cache`."
    ),
    ("BROWSER", "The program with which `serve` opens the notepad."),
    ("VISUAL, EDITOR", "The editor for `edit`. The default is `vi`."),
    ("TMPDIR", "Where `edit` keeps its draft."),
    ("PAGER", "Shows long output. The default is `less`, and an empty value turns paging off."),
    ("NO_COLOR", "Turns colour off."),
    ("COLUMNS, LINES", "The size to assume where no terminal tells it."),
    ("SCRAP_BY", "Names who makes each step, as `--by` does before a script or at the start of the prompt."),
    ("SCRAP_THREADS", "The most threads to use. With 1, all file work stays on the main thread."),
  ]

  static let json: String =
    "With `--json`, each command prints one line of JSON with at least these keys. Dates are ISO 8601 in UTC. Errors stay text on standard error."

  static func shapes(of program: Program) -> [Shape] {
    let writers = Shape(
      commands: program.verbs.filter { $0.effect == .writes }.map(\.name), keys: ["step", "name", "paths"],
      remark: "`step` is a string, or null if none was recorded; `--dry-run` adds `files` as for `diff`"
        + (program.hasPrompt
          ? "; `bookmark` adds `existing`, the paths of the bookmarks that were there already, and `revert --skip-conflicts` adds `skipped`"
          : ""))
    let files: [String] = ["path", "name", "size", "modified"]
    let cat = Shape(commands: ["cat"], keys: ["path", "size", "text"])
    let diff = Shape(
      commands: ["diff"], keys: ["files"],
      remark: "each file has `from`, `to`, a unified `diff`, and counts of the lines `added` and `removed`")
    guard program.hasPrompt else {
      return [
        Shape(commands: ["init"], keys: ["path", "id"], remark: "`--from-git` adds `steps`"),
        Shape(commands: ["pack"], keys: ["path", "files", "size", "archiveSize", "steps", "leftOut"]),
        Shape(commands: ["unpack"], keys: ["path", "files", "size"]),
        Shape(commands: ["list"], isArray: true, keys: files), cat,
        Shape(
          commands: ["info"],
          keys: [
            "title", "type", "form", "id", "notes", "bookmarks", "items", "attachments", "steps", "historySize",
            "uncovered",
          ],
          remark:
            "`uncovered` is an array of `{path, size, reason}`, with the reasons `ignored`, `tooLarge`, `noRoom` and `notCopied`"
        ),
        Shape(commands: ["verify"], keys: ["problems", "warnings", "files", "steps"]),
        Shape(commands: ["repair"], keys: ["path", "files", "losses"]),
        Shape(
          commands: ["import"], keys: ["step", "name", "paths", "report"],
          remark:
            "`report`, also in a dry run, has `noteCount`, `attachmentCount`, `alreadyThereCount`, `taggedCount`, and the remarks `leftOut`, `renamed` and `guessed`, each an array of `{name, cause}`"
        ),
        Shape(
          commands: ["export"], keys: ["noteCount", "attachmentCount", "leftOut"],
          remark: "`leftOut` is an array of `{name, cause}`"), diff, writers,
      ]
    }
    let note: [String] = ["id", "path", "title", "tags", "created", "modified", "archived", "pinned", "items", "done"]
    return [
      Shape(
        commands: ["list", "search"], isArray: true,
        keys: note,
        remark:
          "`items` and `done` are counts; a bookmark has `url`, `search` adds `snippet`, and `list --deleted` the `step` that deleted the note"
      ),
      Shape(commands: ["show"], keys: note + ["body"], remark: "as one note of `list`"), cat,
      Shape(
        commands: ["items", "todo"], isArray: true, keys: ["number", "title", "isChecked", "isCancelled", "depth"],
        remark: "an item with a date has `due`, the day; `todo` adds `path`"
      ),
      Shape(commands: ["attachments"], isArray: true, keys: files),
      Shape(commands: ["tags"], isArray: true, keys: ["name", "count"]),
      Shape(commands: ["links"], isArray: true, keys: ["text", "destination"]),
      Shape(
        commands: ["run"], keys: ["by", "status", "steps", "paths"], remark: "it follows what the program printed"),
      Shape(commands: ["backlinks"], isArray: true, keys: ["path", "texts"]),
      Shape(
        commands: ["blame"], isArray: true, keys: ["line", "text", "step", "time", "by", "words"],
        remark:
          "`step` last changed the line, and is null if the line is older than history; `words` is its parts, each with `text`, `step`, `time` and `by`"
      ),
      Shape(
        commands: ["history"], isArray: true, keys: ["step", "kind", "name", "time", "by", "paths", "undone", "marks"],
        remark: "`kind` is `command`, `undo`, `redo` or `outside`; `by` is null if the step names nobody"), diff,
      writers,
    ]
  }
}
