/// A flag, or an option with a value.
struct Option: Sendable {
  let name: String
  var short: String?
  /// What help calls the value, or `nil` for a flag.
  let valueName: String?
  let subject: Subject
  let summary: String

  init(_ name: String, short: String? = nil, value: String? = nil, _ subject: Subject = .other, summary: String) {
    (self.name, self.short, valueName, self.subject, self.summary) = (name, short, value, subject, summary)
  }

  var spellings: [String] { [short, name].compactMap(\.self) }
  var synopsis: String { spellings.joined(separator: ", ") + (valueName.map { " " + $0 } ?? "") }
}

// The options that several verbs share.
extension Option {
  static let note: Option = Option(
    "--note", short: "-n", value: "NOTE", .note, summary: "Act on this note instead of the open one.")
  static let matching: Option = Option(
    "--where", value: "QUERY", .query,
    summary: "Act on every note that matches, archived ones too. If it is repeated, all must match.")
  static let at: Option = Option("--at", value: "WHEN", .moment, summary: "Read the document as it was then.")
  static let dryRun: Option = Option("--dry-run", summary: "Show what would change, and change nothing.")
  static let overwrite: Option = Option("--force", summary: "Replace what is at the destination.")
  static let yes: Option = Option("--yes", summary: "Do not ask first.")

  static let json: Option = Option("--json", summary: "Print one line of JSON for each command.")
  static let noCache: Option = Option("--no-cache", summary: "Keep nothing outside the document.")
  static let limit: Option = Option(
    "--limit", value: "NAME=NUMBER", summary: "Change a limit: entries, path-depth, text-size (in bytes) or nesting.")
  static let help: Option = Option("--help", short: "-h", summary: "Show help.")
  static let version: Option = Option("--version", summary: "Show the version.")

  /// What every command takes on a shell's command line.
  static let global: [Option] = [.json, .noCache, .limit, .help, .version]
}
