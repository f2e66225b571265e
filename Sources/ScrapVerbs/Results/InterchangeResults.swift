/// Something that did not come in or go out as it was, and why.
package struct RemarkRecord: Codable, Sendable, CustomStringConvertible {
  package let name: String
  package let cause: String

  init(_ remark: Remark) {
    name = remark.name
    cause = remark.cause
  }

  package var description: String { "\(name): \(cause)" }
}

package struct ImportResult: PreviewableResult {
  /// What came in. `--json` prints it as it is, so its keys must stay.
  package struct Tally: Codable, Sendable {
    package let noteCount: Int
    package let attachmentCount: Int
    package let alreadyThereCount: Int
    package let taggedCount: Int
    package let leftOut: [RemarkRecord]
    package let renamed: [RemarkRecord]
    package let guessed: [RemarkRecord]
  }

  /// The step's label.
  package let step: String?
  package let name: String
  package let paths: [TreePath]
  package let report: Tally
  package var preview: [FileDiff]?

  init(_ imported: ImportReport, name: String) {
    self.name = name
    step = imported.step?.label
    paths = imported.step?.paths ?? []
    report = Tally(
      noteCount: imported.noteCount, attachmentCount: imported.attachmentCount,
      alreadyThereCount: imported.alreadyThereCount, taggedCount: imported.taggedCount,
      leftOut: imported.leftOut.map(RemarkRecord.init), renamed: imported.renamed.map(RemarkRecord.init),
      guessed: imported.guessed.map(RemarkRecord.init))
  }
}

package struct ExportResult: VerbResult {
  package let destination: String
  package let noteCount: Int
  package let attachmentCount: Int
  package let leftOut: [RemarkRecord]
  /// What went out though it may not be meant for others.
  package let sensitive: [RemarkRecord]
}
