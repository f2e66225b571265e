/// The files of a source that no note in it claimed. They wait until all sources are read, since another may.
struct Leftovers: Sendable {
  private static let archiveSuffixes: Set<String> = [
    "zip", "7z", "tar", "tgz", "txz", "tbz2", "gz", "xz", "bz2", "zst",
  ]

  /// With their paths in the source.
  var files: [PlacedEntry]
  var format: ImportFormat?
  /// The name of a source that is just one file, which is in no known format.
  var source: String?

  /// Copies the files if there are notes among them, and else reports them.
  func finish(in intake: inout Intake) throws {
    let unclaimed: [PlacedEntry] = files.filter { !intake.takeout.claimedNames.contains($0.path.name) }
    let holdsNotes: Bool = (format ?? .markdown) == .markdown && unclaimed.contains { Note.isNote($0.path) }
    for (index, item) in (holdsNotes ? files : unclaimed).enumerated() {
      try intake.report(index, of: files.count)
      let name: String = source ?? item.path.description
      try intake.attempt(name) { intake in
        if holdsNotes { return try intake.copy(item.entry, to: item.path) }
        // A file that was not recognised because it cannot be read deserves that as its cause.
        _ = try item.entry.content?.prefix(1)
        let isArchive: Bool = source == nil && Self.archiveSuffixes.contains(item.path.extension.lowercased())
        intake.leaveOut(name, because: isArchive ? Cause.innerArchive : Cause.otherFormat(than: format))
      }
    }
  }
}
