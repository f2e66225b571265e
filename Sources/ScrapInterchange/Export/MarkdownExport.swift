/// The files as they are, byte for byte.
enum MarkdownExport {
  static func make(_ job: ExportJob) throws -> ExportProduct {
    var folder = FileTree()
    for path in try job.notes + job.attachments() + job.otherEntries { try job.copy(path, to: path, in: &folder) }
    return .folder(folder)
  }
}
