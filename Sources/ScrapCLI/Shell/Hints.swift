/// Words what to do next about an error. Every hint that the command line shows comes from here.
enum Hints {
  static func hint(for error: any Error) -> String? {
    switch error {
    case let error as ScrapError: error.remedy?.commandLineHint ?? error.hint
    case let error as UsageError: error.hint
    default: nil
    }
  }
}

extension Remedy {
  /// The way out, in the commands and options of the two programs.
  fileprivate var commandLineHint: String {
    switch self {
    case .adoptFolder: "\"scrap-pkg init\" makes a folder one, and adds nothing else"
    case .chooseFormat(let names): "--from names the format: \(names.joined(separator: ", "))"
    case .detectFormat: "without --from, the content decides"
    case .endGroup: "\"commit\" or \"cancel\" it first"
    case .forceMerge: "\"scrap-pkg diff\" compares the two; \"merge --force\" keeps both versions of whatever clashes"
    case .forceTakingBack(let action, let obstacle):
      (obstacle.map { "\"diff \($0)\" shows that change; " } ?? "")
        + "\"\(action) --force\" overrides it and keeps it in history"
    case .givePassword: "\"scrap-pkg unpack\" and \"import\" read the password from --password-file FILE"
    case .importInstead: "\"scrap-pkg import\" brings in the notes of another document"
    case .keepOneSide: "keep one side in an editor; \"scrap-pkg repair\" makes a copy with the first"
    case .listMarks: "\"history\" shows the marks"
    case .listNoteSteps: "\"history NOTE\" shows its steps; choose one before it was deleted"
    case .listSteps: "\"history\" lists the steps"
    case .nameMerge(let merge, let step): "name step \(merge) instead, or see the change with \"diff \(step)\""
    case .openGroup: "\"begin NAME\" opens one"
    case .packWithoutHistory: "\"scrap-pkg pack --no-history\" makes a copy that can be edited"
    case .raiseLimit(let name): "if you trust it, raise the limit with --limit \(name)=NUMBER"
    case .reopenWritable: "open it where it can be written, or make a sound copy with \"scrap-pkg repair\""
    case .repair: "\"scrap-pkg repair\" saves what can be saved"
    case .replace: "choose another name, or replace it with --force"
    case .skipMissingFile: "--force goes on without that file"
    case .skipOrForce(let obstacle):
      (obstacle.map { "\"diff \($0)\" shows that change; " } ?? "")
        + "--skip-conflicts leaves those files alone, and --force overrides them"
    case .splitChange: "do it in parts, or raise the limit with --limit text-size=NUMBER"
    case .waitForSync: "wait for the sync to finish, or \"resolve\" a conflict copy; --force goes on regardless"
    }
  }
}
