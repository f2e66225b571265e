/// The model as JSON: an array of `Note`.
enum JSONExport {
  static func make(_ job: ExportJob) throws -> ExportProduct {
    .file(try JSON.encode(job.mapNotes { $0 }, pretty: true))
  }
}
