/// The model as JSON: an array of `Note`, each with the front matter that the model has no place for.
enum JSONExport {
  private struct Entry: Encodable {
    private enum CodingKeys: CodingKey { case frontMatter }

    let note: Note
    let frontMatter: String?

    func encode(to encoder: any Encoder) throws {
      try note.encode(to: encoder)
      var container: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
      try container.encodeIfPresent(frontMatter, forKey: .frontMatter)
    }
  }

  static func make(_ job: ExportJob) throws -> ExportProduct {
    let entries: [Entry] = try job.mapNotes {
      Entry(note: $0, frontMatter: try job.files.noteText(at: $0.path).head.nonEmpty)
    }
    return .file(try JSON.encode(entries, pretty: true))
  }
}
