/// Finds the content of any version that a merge asks about: among the files, in history, or in the other copy.
struct VersionContents {
  private let transaction: Transaction
  private let other: Copy?
  private let ownFiles: [FileVersion.Value?: TreePath]
  private let theirFiles: [FileVersion.Value?: FileVersion]

  init(transaction: Transaction, own: [FileVersion], other: Copy?) {
    self.transaction = transaction
    self.other = other
    ownFiles = Dictionary(own.map { ($0.value, $0.path) }, uniquingKeysWith: min)
    theirFiles = Dictionary((other?.side.files ?? []).map { ($0.value, $0) }) { first, _ in first }
  }

  /// `nil` for what is not text, and for content that is missing or damaged.
  func text(of version: FileVersion) -> Bytes? {
    try? entry(for: version).text()
  }

  /// A version whose content is read from either history, if one holds it as text.
  func stored(_ version: FileVersion) -> PlacedEntry {
    version.entry { _ in text(of: version) ?? MissingContent(path: version.path) as any ContentSource }
  }

  /// The edit that leads from a base to their file, on ours.
  func target(from base: Ancestor?, to theirs: PlacedEntry?, on ours: PlacedEntry?) -> Replay.Target {
    guard let base else { return Replay.Target(FileEdit(before: nil, after: theirs), on: nil) }
    let missing = FileEntry(.file(FileContent(size: 0, source: MissingContent(path: base.path))))
    let before: FileEntry =
      base.text.map { FileEntry(.file(FileContent($0))) } ?? base.state.map { stored($0).entry } ?? missing
    var after: PlacedEntry? = theirs
    // Permissions often change on the way, so they count only for a new file.
    if ours != nil { after?.entry.permissions = nil }
    var target = Replay.Target(FileEdit(before: PlacedEntry(base.path, before), after: after), on: ours)
    target.hasBase = base.text != nil || base.state != nil
    return target
  }

  func target(for pair: CopyMerge.Pair) throws -> Replay.Target {
    target(
      from: pair.base, to: try pair.theirs.flatMap { try other?.file($0) },
      on: try pair.ours.flatMap { try transaction.scanner.presentFile(at: $0.path) })
  }

  private func entry(for version: FileVersion) throws -> PlacedEntry {
    let present: PlacedEntry? =
      try ownFiles[version.value].flatMap(transaction.scanner.presentFile(at:))
      ?? theirFiles[version.value].flatMap { try other?.file($0) }
    if let present { return PlacedEntry(version.path, present.entry) }
    if let theirs = other?.entry(for: version), !theirs.entry.isMissingContent { return theirs }
    return try transaction.recorder.entry(for: version, in: nil)
  }
}
