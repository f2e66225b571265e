/// Finds what other programs did, by comparing the files with how this machine last saw them.
package final class Scanner {
  /// A file whose stamp is not the one that was seen last.
  private struct Suspect: Sendable {
    let path: TreePath
    let entry: FileEntry?
    let seen: SeenFiles.File?
  }

  /// A suspect that has been read.
  private struct Reading: Sendable {
    var file: PlacedEntry?
    var version: FileVersion?
    var text: Bytes?
  }

  /// What some suspects turned out to be.
  private struct Findings {
    var edits: [FileEdit] = []
    /// Whether the "before" of some edit is only what history said last, or comes from steps that have vanished.
    var isPresumed: Bool = false
    /// Whether every suspect could be read.
    var isComplete: Bool = true
  }

  let seen: SeenFiles
  let ignoreRules: IgnoreRules
  /// Whether every folder has been gone through, as opposed to those that the system named.
  private(set) var hasSurveyedAll: Bool = false
  private let source: any FileSource
  private let recorder: Recorder
  private let workspace: Workspace
  private let tracker: ChangeTracker?
  private let cache: Cache
  private let options: Document.Options
  private var hasNoticedAll: Bool = false
  /// The paths that have been looked at. The transaction's own steps may since have left history ahead of the disk there.
  private var noticedPaths: Set<TreePath> = []
  private var index: StepIndex { recorder.index }

  init(
    source: any FileSource, recorder: Recorder, workspace: Workspace, tracker: ChangeTracker?, cache: Cache,
    options: Document.Options
  ) {
    ignoreRules = IgnoreRules(in: source, warn: options.onWarning)
    seen = SeenFiles(database: recorder.index.database)
    self.source = source
    self.recorder = recorder
    self.workspace = workspace
    self.tracker = tracker
    self.cache = cache
    self.options = options
  }

  /// Whether this machine has seen every file at least once.
  package var hasSeenAll: Bool { get throws { try seen.isComplete } }

  /// Records outside edits to these files. One that came or went may have been renamed, so then all are looked at.
  package func notice(_ paths: [TreePath]) throws {
    guard !hasNoticedAll else { return }
    var suspects: [Suspect] = []
    for path in Set(paths).subtracting(noticedPaths).sorted() where !path.isHidden && !Layout.isOwn(path) {
      let entry: FileEntry? = try source.entry(at: path).flatMap { $0.isFolder ? nil : $0 }
      let known: SeenFiles.File? = try seen.file(at: path)
      guard known?.isCurrent(for: entry) != true else { continue }
      if try mayHaveMoved(entry, at: path, known: known) { return try noticeAll() }
      suspects.append(Suspect(path: path, entry: entry, seen: known))
    }
    if !suspects.isEmpty {
      try index.database.atomically {
        var findings = Findings()
        try examine(suspects, into: &findings)
        try record(findings)
      }
    }
    try index.clearRetracted(at: paths)
    noticedPaths.formUnion(paths)
  }

  private func mayHaveMoved(_ entry: FileEntry?, at path: TreePath, known: SeenFiles.File?) throws -> Bool {
    guard known == nil, try !seen.isComplete else { return (entry == nil) != (known == nil) }
    return try index.lastOutcome(at: path).map { ($0.version == nil) != (entry == nil) } ?? false
  }

  /// Records every outside edit. Only folders whose fingerprint changed are compared file by file.
  ///
  /// With `trustsEvents`, the look at everything that a tracker asks for now and then is left for another time.
  package func noticeAll(trustsEvents: Bool = false) throws {
    guard !hasNoticedAll else { return }
    try atomically {
      let isComplete: Bool = try seen.isComplete
      if !isComplete { tracker?.reset() }
      let scope: Survey.Scope? = (source as? DirectorySource).flatMap {
        tracker?.take(at: $0.root, trustsEvents: trustsEvents)
      }
      let survey = try Survey(source, scope: scope ?? .everything, known: seen.folders(), options: options.files)
      tracker?.remember(survey)
      hasSurveyedAll = scope?.isEverything ?? true
      let known: [TreePath: UInt64] = survey.folders.isEmpty ? [:] : try seen.fingerprints()
      for problem in survey.problems { options.onWarning?(problem) }
      let stale: [TreePath] = survey.folders.filter { $1.fingerprint == nil || known[$0] != $1.fingerprint }.keys
        .sorted()
      var findings = Findings()
      for (count, folder) in (stale + survey.vanished).enumerated() {
        try options.files.report("Reading", count, of: stale.count + survey.vanished.count)
        findings.isComplete = true
        try examine(suspects(in: folder), into: &findings)
        guard let found = survey.folders[folder] else {
          try seen.removeFolder(folder)
          continue
        }
        try seen.setFingerprint(findings.isComplete ? found.fingerprint : nil, of: folder)
      }
      try examine(suspects(among: survey.files), into: &findings)
      if !isComplete {
        try examine(missingFiles(besides: Set(findings.edits.map(\.path))), into: &findings)
        findings.edits += try newPlaces(ofFilesGoneIn: findings.edits)
        try seen.markComplete()
      }
      try record(findings)
      try index.clearRetracted(at: nil)
      hasNoticedAll = true
    }
  }

  /// The file or link at a path as it is saved, with its digest if that is known without reading.
  func presentFile(at path: TreePath) throws -> PlacedEntry? {
    guard var entry = try workspace.saved.entry(at: path), !entry.isFolder else { return nil }
    if var content = entry.content, let known = try seen.file(at: path), known.isCurrent(for: entry) {
      content.knownDigest = known.version.digest
      entry.kind = .file(content)
    }
    return PlacedEntry(path, entry)
  }

  /// Notes the transaction's own edits as seen, so that they are not taken for another program's.
  func remember(_ edits: [FileEdit]) throws {
    for before in edits.compactMap(\.before) where !before.entry.isFolder { try seen.remove(before.path) }
    for after in edits.compactMap(\.after) where !after.entry.isFolder && !after.path.isHidden {
      try seen.remove(after.path)
      try seen.add(FileVersion(after), text: after.text(), stamp: nil)
    }
  }

  /// Runs `body`, and takes back all that it saw and recorded if it throws.
  func atomically<Result>(_ body: () throws -> Result) throws -> Result {
    let recorded: Recorder.State = recorder.state
    let hadNoticedAll: Bool = hasNoticedAll
    let noticed: Set<TreePath> = noticedPaths
    do { return try index.database.atomically(body) } catch {
      recorder.state = recorded
      hasNoticedAll = hadNoticedAll
      noticedPaths = noticed
      tracker?.rollBack()
      throw error
    }
  }

  private func record(_ findings: Findings) throws {
    let edits: [FileEdit] = findings.edits.filter { !ignoreRules.ignores($0.path) }
    guard !edits.isEmpty else { return }
    try OutsideSteps(source: source, recorder: recorder, author: cache.programRuns.currentAuthor())
      .record(edits, isPresumed: findings.isPresumed)
  }

  /// The files that history tells of, and that a first look has not found.
  private func missingFiles(besides found: Set<TreePath>) throws -> [Suspect] {
    try index.paths().filter { path in
      guard !path.isHidden, !found.contains(path), !noticedPaths.contains(path), try seen.file(at: path) == nil,
        case .success(let entry) = Result(catching: { try source.entry(at: path) })
      else { return false }
      return entry?.isFolder != false
    }
    .map { Suspect(path: $0, entry: nil, seen: nil) }
  }

  /// At a first look, the files that no step tells of and that hold what has gone from another path.
  private func newPlaces(ofFilesGoneIn edits: [FileEdit]) throws -> [FileEdit] {
    let gone: [FileVersion] = try edits.filter { $0.after == nil }.compactMap(\.before).map(FileVersion.init)
    var values: Set<FileVersion.Value?> = Set(gone.filter { $0.size > 0 }.map(\.value))
    guard !values.isEmpty else { return [] }
    values.subtract(try edits.compactMap(\.after).map { try FileVersion($0).value })
    return try seen.all().map(\.version).compactMap { file in
      guard values.contains(file.value), try index.lastOutcome(at: file.path) == nil,
        let entry = try source.entry(at: file.path)
      else { return nil }
      values.remove(file.value)
      return FileEdit(before: nil, after: try Self.read(Suspect(path: file.path, entry: entry, seen: nil)).file)
    }
  }

  private func suspects(in folder: TreePath) throws -> [Suspect] {
    var known: [TreePath: SeenFiles.File] = [:]
    for file in try seen.files(in: folder) { known[file.version.path] = file }
    var suspects: [Suspect] = []
    for var file in try source.children(of: folder)
    where !file.entry.isFolder && !file.path.isHidden && !Layout.isOwn(file.path) {
      if let content = options.justWritten[file.path] {
        file.entry.kind = .file(content)
        file.entry.stamp = nil
      }
      let last: SeenFiles.File? = known.removeValue(forKey: file.path)
      if last?.isCurrent(for: file.entry) != true {
        suspects.append(Suspect(path: file.path, entry: file.entry, seen: last))
      }
    }
    // Rows that are added in order of path fill the indexes from one end, and listings find them sorted.
    return suspects.sorted(byKey: \.path) + known.map { Suspect(path: $0, entry: nil, seen: $1) }
  }

  private func suspects(among files: [TreePath]) throws -> [Suspect] {
    guard let directory = source as? DirectorySource else { return [] }
    return try files.filter { !Layout.isOwn($0) }.compactMap { path in
      guard case .success(let found) = Result(catching: { try directory.currentEntry(at: path) }) else {
        tracker?.lookAgain(at: path)
        return nil
      }
      let entry: FileEntry? = found?.isFolder == true ? nil : found
      let known: SeenFiles.File? = try seen.file(at: path)
      return known?.isCurrent(for: entry) ?? (entry == nil) ? nil : Suspect(path: path, entry: entry, seen: known)
    }
  }

  /// Reads the suspects and brings the cache up to date. A file that cannot be read is left for another time.
  private func examine(_ suspects: [Suspect], into findings: inout Findings) throws {
    let isBaselineComplete: Bool = try seen.isComplete
    for start in stride(from: 0, to: suspects.count, by: 1024) {
      if suspects.count > 1000 { try options.files.report("Reading", start, of: suspects.count) }
      var failures: [(path: TreePath, error: any Error)] = []
      try options.files.pipeline(
        Array(suspects[start...].prefix(1024)), transform: { suspect in Result { try Self.read(suspect) } },
        consume: { suspect, reading in
          switch reading {
          case .success(let now): try compare(suspect, now, isBaselineComplete: isBaselineComplete, into: &findings)
          case .failure(let error): failures.append((suspect.path, error))
          }
        })
      for (path, error) in failures {
        if (error as? ScrapError)?.code != .changedMeanwhile { options.onWarning?("\(error)") }
        tracker?.lookAgain(at: path)
        findings.isComplete = false
      }
    }
  }

  private static func read(_ suspect: Suspect) throws -> Reading {
    guard var file = suspect.entry.map({ PlacedEntry(suspect.path, $0) }) else { return Reading() }
    let text: Bytes? = try file.text()
    if var content = text.map(FileContent.init) ?? file.entry.content {
      content.knownDigest = try content.digest()
      file.entry.kind = .file(content)
    }
    return Reading(file: file, version: try FileVersion(file), text: text)
  }

  /// Adds the outside edit that a reading shows, if it is one.
  private func compare(_ suspect: Suspect, _ now: Reading, isBaselineComplete: Bool, into findings: inout Findings)
    throws
  {
    let path: TreePath = suspect.path
    if let known = suspect.seen, let version = now.version, known.version.value == version.value {
      return try seen.restamp(known, as: version, stamp: suspect.entry?.stamp)
    }
    var edit = FileEdit(before: nil, after: now.file)
    var isEdit: Bool = suspect.seen != nil || (isBaselineComplete && now.file != nil)
    if let known = suspect.seen {
      edit.before = try known.version.entry { digest in
        try seen.text(of: known) ?? cache.attachmentCopies?.content(with: digest)?.source
          ?? storedText(digest, at: path, for: nil)
      }
      try seen.remove(path)
    } else if !isBaselineComplete, let last = try index.lastOutcome(at: path), last.version?.value != now.version?.value
    {
      // This machine never saw the file, so history's last word on it stands in.
      edit.before = try last.version?.entry { try storedText($0, at: path, for: last.step) }
      isEdit = true
    }
    if let version = now.version { try seen.add(version, text: now.text, stamp: suspect.entry?.stamp) }
    // Files may go back along with their steps, as in a checkout of an older commit.
    guard isEdit, case let retracted = try index.retractedValues(at: path), !retracted.contains(now.version?.value)
    else { return }
    if !retracted.isEmpty, let last = try index.lastOutcome(at: path), last.version?.value == now.version?.value {
      return
    }
    findings.edits.append(edit)
    if !retracted.isEmpty || (suspect.seen == nil && !isBaselineComplete) { findings.isPresumed = true }
  }

  /// The "before" of an outside edit. A stored attachment needs no keeping, and may still be half written by a sync.
  private func storedText(_ digest: Digest, at path: TreePath, for step: Step.ID?) throws -> any ContentSource {
    let source: any ContentSource = try recorder.history.source(of: digest, at: path, for: step)
    return source is StoredAttachment ? MissingContent(path: path) : source
  }
}
