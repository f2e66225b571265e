/// A way out of an error. The library words it for any app, and a front end may name its own commands instead.
package enum Remedy: Sendable {
  case adoptFolder
  case chooseFormat(among: [String])
  case detectFormat
  case endGroup
  case forceMerge
  /// `obstacle` is the label of the step that is in the way.
  case forceTakingBack(action: String, obstacle: String?)
  case givePassword
  case importInstead
  case keepOneSide
  case listMarks
  case listNoteSteps
  case listSteps
  case nameMerge(String, ratherThan: String)
  case openGroup
  case packWithoutHistory
  case raiseLimit(String)
  case reopenWritable
  case repair
  case replace
  case skipMissingFile
  case skipOrForce(obstacle: String?)
  case splitChange
  case waitForSync

  var hint: String {
    switch self {
    case .adoptFolder: "creating a document there makes the folder one, and adds only the manifest"
    case .chooseFormat(let names): "name the format: \(names.joined(separator: ", "))"
    case .detectFormat: "if no format is named, the content decides"
    case .endGroup: "end or cancel the group first"
    case .forceMerge: "forcing the merge keeps both versions of whatever clashes"
    case .forceTakingBack(let action, _): "forcing the \(action) overrides that change, and keeps it in history"
    case .givePassword: "unpack or import it with its password"
    case .importInstead: "importing brings in the notes of another document"
    case .keepOneSide: "keep one side in an editor, or repair the document to get a copy with the first"
    case .listMarks: "history lists the marks"
    case .listNoteSteps: "choose one of its steps from before it was deleted"
    case .listSteps: "history lists the steps"
    case .nameMerge(let merge, _): "go back to step \(merge) instead"
    case .openGroup: "begin a group first"
    case .packWithoutHistory: "packing it without history makes a copy that can be edited"
    case .raiseLimit(let name): "if you trust it, raise the \(name) limit"
    case .reopenWritable: "open it where it can be written, or repair it to get a sound copy"
    case .repair: "repairing the document saves what can be saved"
    case .replace: "choose another name, or ask for it to be replaced"
    case .skipMissingFile: "forcing it goes on without that file"
    case .skipOrForce: "skip the files that clash, or force the revert, which keeps what it overrides in history"
    case .splitChange: "do it in parts, or raise the text-size limit"
    case .waitForSync: "wait for the sync to finish, resolve a conflict copy, or force it"
    }
  }
}
