extension Document {
  /// What another program's history says happened at one time.
  package struct PastStep {
    package let name: String
    package let time: Date
    package let by: String?
    /// Each is about one path. Renames are found as for any outside edit.
    package let edits: [FileEdit]

    package init(name: String, time: Date, by: String?, edits: [FileEdit]) {
      self.name = name
      self.time = time
      self.by = by
      self.edits = edits
    }
  }

  /// Whether a step from another program's history may tell of a path.
  package static func mayAdopt(_ path: TreePath, limits: Limits) -> Bool {
    path != Layout.manifest && (try? Layout.checkEditable(path, limits: limits)) != nil
  }

  /// Makes a folder a document with the history that `fill` gives it, oldest step first. Returns the number of steps.
  ///
  /// History is built in a hidden folder, in which `fill` may keep files too, and is put in place only when it is whole.
  package static func adopt(
    _ path: String, manifest: Manifest, options: Options,
    _ fill: (_ scratch: String, _ add: ([PastStep]) throws -> Void) throws -> Void
  ) throws -> Int {
    _ = try plainFolder(at: path, options: options.files)
    let history: String = "\(path)/\(Layout.history)"
    guard try Disk.status(of: history) == nil else { throw ScrapError.inTheWay(history) }
    let draft = Draft(for: "\(path)/history")
    return try draft.build(isFolder: true, isPrivate: true) { _ in
      var uncached = Options()
      uncached.files = options.files
      uncached.files.onProgress = nil
      let past = try Document(creatingAt: draft.path + "/past", manifest: manifest, options: uncached)
      var count: Int = 0
      try fill(draft.path) { steps in
        try past.withTransaction { transaction in
          for step in steps { try transaction.add(step) }
          transaction.recorder.mustSave = true
        }
        count += steps.count
      }
      if count > 0 { try Disk.rename("\(draft.path)/past/\(Layout.history)", to: history, replacing: false) }
      do { try create(at: path, manifest: manifest, options: options.files) } catch {
        if count > 0 { try? Disk.removeAll(history) }
        throw error
      }
      try? Disk.removeAll(draft.path)
      return count
    }
  }
}

extension Transaction {
  fileprivate func add(_ step: Document.PastStep) throws {
    let edits: [FileEdit] = try RenameDetection.pair(step.edits.map { try $0.loaded() })
    try recorder.add(
      .outside, name: step.name.isEmpty ? OutsideSteps.name(for: edits) : step.name, time: step.time, edits: edits,
      details: StepDetails(by: step.by))
  }
}
