// The options that belong to a program rather than to a verb.
extension AnyParameter {
  static let json = Parameter<Bool>(option: "--json", summary: "Print one line of JSON for each command.")
  static let noCache = Parameter<Bool>(option: "--no-cache", summary: "Keep nothing outside the document.")
  static let limit = Parameter<[String]>(
    option: "--limit", value: "NAME=NUMBER",
    summary: "Change a limit: entries, path-depth, text-size (in bytes) or nesting.")
  static let help = Parameter<Bool>(option: "--help", short: "-h", summary: "Show help.")
  static let version = Parameter<Bool>(option: "--version", summary: "Show the version.")

  /// What every command takes on a shell's command line.
  static let global: [AnyParameter] = [.json, .noCache, .limit, .help, .version]
}
