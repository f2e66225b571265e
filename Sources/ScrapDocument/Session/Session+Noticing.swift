// Finds what other programs did, by comparing the files with how this machine last saw them.
extension Session {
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

  /// Whether this machine has seen every file at least once.
  package var hasSeenAll: Bool { get throws { try seen.isComplete } }

  /// Records outside edits to these files. One that came or went may have been renamed, so then all are looked at.
  package func notice(_ paths: [TreePath]) throws {
    guard !state.hasNoticedAll else { return }
    var suspects: [Suspect] = []
    for path in Set(paths).sorted() where !path.isHidden && !Layout.isOwn(path) {
      let entry: FileEntry? = try store.source.entry(at: path).flatMap { $0.isFolder ? nil : $0 }
      let known: SeenFiles.File? = try seen.file(at: path)
      if (entry == nil) != (known == nil), try entry == nil || seen.isComplete { return try noticeAll() }
      if known?.isCurrent(for: entry) == true {
        _ = try index.observe(known?.version.value, at: path)
      } else {
        suspects.append(Suspect(path: path, entry: entry, seen: known))
      }
    }
    if !suspects.isEmpty { try database.atomically { try recordOutside(examine(suspects).edits) } }
  }

  /// Records every outside edit. Only folders whose fingerprint changed are compared file by file.
  package func noticeAll() throws {
    guard !state.hasNoticedAll else { return }
    try atomically {
      let known: [TreePath: UInt64?] = try seen.fingerprints()
      let isComplete: Bool = try seen.isComplete
      let survey: Survey = try Survey(
        store.source, known: Array(known.keys), watch: watch, isFirst: !isComplete, options: options.files)
      survey.problems.forEach(warn)
      let stale: [TreePath] = survey.fingerprints.filter { $0.value == nil || known[$0.key] != .some($0.value) }.keys
        .sorted()
      var edits: [FileEdit] = []
      for (count, folder) in (stale + survey.vanished).enumerated() {
        try options.files.report("Reading", count, of: stale.count + survey.vanished.count)
        let result: (edits: [FileEdit], isComplete: Bool) = try examine(suspects(in: folder))
        edits += result.edits
        guard let fingerprint = survey.fingerprints[folder] else {
          try seen.removeFolder(folder)
          continue
        }
        try seen.setFingerprint(result.isComplete ? fingerprint : nil, of: folder)
      }
      for path in try index.awaitedPaths() {
        if let file = try seen.file(at: path) {
          _ = try index.observe(file.version.value, at: path)
        } else if try store.source.entry(at: path)?.isFolder != false {
          edits += try examine([Suspect(path: path, entry: nil, seen: nil)]).edits
        }
      }
      if !isComplete { try seen.markComplete() }
      try recordOutside(edits)
      state.hasNoticedAll = true
    }
  }

  private func suspects(in folder: TreePath) throws -> [Suspect] {
    var known: [TreePath: SeenFiles.File] = [:]
    for file in try seen.files(in: folder) { known[file.version.path] = file }
    var suspects: [Suspect] = []
    for file in try store.source.children(of: folder)
    where !file.entry.isFolder && !file.path.isHidden && !Layout.isOwn(file.path) {
      let last: SeenFiles.File? = known.removeValue(forKey: file.path)
      if last?.isCurrent(for: file.entry) != true {
        suspects.append(Suspect(path: file.path, entry: file.entry, seen: last))
      }
    }
    return suspects + known.map { Suspect(path: $0, entry: nil, seen: $1) }
  }

  /// Reads the suspects and brings the cache up to date. A file that cannot be read is left for another time.
  private func examine(_ suspects: [Suspect]) throws -> (edits: [FileEdit], isComplete: Bool) {
    var result: (edits: [FileEdit], isComplete: Bool) = ([], true)
    let isBaselineComplete: Bool = try seen.isComplete
    for start in stride(from: 0, to: suspects.count, by: 256) {
      if suspects.count > 1000 { try options.files.report("Reading", start, of: suspects.count) }
      let batch: [Suspect] = Array(suspects[start...].prefix(256))
      let readings: [Result<Reading, any Error>] = try options.files.parallelMap(batch) { suspect in
        Result { try Self.read(suspect) }
      }
      for (suspect, reading) in zip(batch, readings) {
        switch reading {
        case .success(let reading):
          if let edit = try compare(suspect, reading, isBaselineComplete: isBaselineComplete) {
            result.edits.append(edit)
          }
        case .failure(let error):
          if (error as? ScrapError)?.code != .changedMeanwhile { warn("\(error)") }
          watch?.reset()
          result.isComplete = false
        }
      }
    }
    return result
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

  /// The outside edit that a reading shows, if it is one.
  private func compare(_ suspect: Suspect, _ now: Reading, isBaselineComplete: Bool) throws -> FileEdit? {
    let isArrival: Bool = try index.observe(now.version?.value, at: suspect.path)
    if let known = suspect.seen, let version = now.version, known.version.value == version.value {
      try seen.restamp(known, as: version, stamp: suspect.entry?.stamp)
      return nil
    }
    var edit: FileEdit = FileEdit(before: nil, after: now.file)
    var isEdit: Bool = !isArrival && (suspect.seen != nil || (isBaselineComplete && now.file != nil))
    if let known = suspect.seen {
      edit.before = try known.version.entry {
        try seen.text(of: known) ?? storedText($0, at: suspect.path, for: nil)
      }
      try seen.remove(suspect.path)
    } else if !isArrival, !isBaselineComplete,
      !state.takesFilesAsSeen, let last = try index.lastOutcome(at: suspect.path, comparedWith: now.version?.value),
      !last.isFamiliar
    {
      // This machine never saw the file, so history's last word on it stands in. An earlier version is taken for
      // one whose successors have yet to arrive.
      edit.before = try last.version?.entry { try storedText($0, at: suspect.path, for: last.step) }
      isEdit = true
    }
    if let version = now.version { try seen.add(version, text: now.text, stamp: suspect.entry?.stamp) }
    guard isEdit else { return nil }
    try settleSteps(mergedInto: now.text, at: suspect.path)
    // Git carries an edit across a rename.
    if suspect.seen != nil, let text = now.text {
      for former in try index.awaitedPaths(movedTo: suspect.path) { try settleSteps(mergedInto: text, at: former) }
    }
    return edit
  }

  /// The "before" of an outside edit. A stored attachment needs no keeping, and may still be half written by a sync.
  private func storedText(_ digest: Digest, at path: TreePath, for step: Step.ID?) throws -> any ContentSource {
    let source: any ContentSource = try state.history.source(of: digest, at: path, for: step)
    return source is StoredAttachment ? MissingContent(path: path) : source
  }

  /// An outside edit may be git's merge of awaited steps. Only those of which the text shows no trace are still to come.
  private func settleSteps(mergedInto text: Bytes?, at path: TreePath) throws {
    guard try index.isAwaited(path) else { return }
    let timeline: Timeline = try Timeline(of: path, in: database)
    var arrived: Set<Int> = []
    for (place, event) in timeline.events.enumerated().reversed() where event.isAwaited && !arrived.contains(place) {
      let sides: [Bytes] = [event.before, event.after].compactMap { value in
        guard text != nil, case .file(let digest) = value else { return nil }
        return try? state.history.source(of: digest, at: path, for: event.position.id).read()
      }
      if let text, sides.count == 2, text.includes(changeFrom: sides[1], to: sides[0]) { continue }
      arrived.formUnion(timeline.line(from: place))
    }
    try index.settle(arrived, of: timeline, at: path)
  }

  private func recordOutside(_ found: [FileEdit]) throws {
    guard !found.isEmpty else { return }
    let censor: Censor = Censor(try state.history.tombstones())
    let edits: [FileEdit] = try RenameDetection.pair(found).filter { edit in
      let change: FileChange = FileChange(
        before: try edit.before.map(FileVersion.init), after: try edit.after.map(FileVersion.init))
      if censor.covers(outside: change) { state.mustWipeCache = true }
      return !censor.covers(outside: change)
    }
    guard !edits.isEmpty else { return }
    // The files tell when an edit was made, unless it left none. Too early a time would let `trim` drop it.
    let times: [Date] = edits.map { $0.after?.entry.stamp?.changed ?? Date() }
    let time: Date = min(times.max() ?? Date(), Date())
    try Echoes.hide(in: index, only: add(.outside, name: Self.name(for: edits), time: time, edits: edits).id)
  }

  static func name(for edits: [FileEdit]) -> String {
    guard edits.count == 1, let edit = edits.first else { return "Outside edit of \(edits.count) files" }
    guard let before = edit.before else { return "Outside creation of \(edit.path)" }
    if edit.isMove { return "Outside rename of \(before.path) to \(edit.path)" }
    return "Outside \(edit.after == nil ? "deletion" : "edit") of \(edit.path)"
  }
}
