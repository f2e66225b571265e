extension DiffResult: Reportable {
  func report(_ request: Request) -> Report {
    let isBrief: Bool = request.input[.stat]
    guard let step else {
      return Report(files: files, isBrief: isBrief).noting("The files are the same.", if: files.isEmpty)
    }
    let author: String = step.by.map { " \($0):" } ?? ""
    let heading: StyledText =
      "\("Step \(step.step)", .cyan) \(step.time.localTime, .dim)\(author, .green) \(step.headline, .bold)"
    return Report(files: files, heading: heading, extra: step.fields, isBrief: isBrief)
  }
}

extension Report {
  /// A unified diff of each text, and a line for each other file. If it is brief, each text has only a line too.
  fileprivate init(files: [FileDiff], heading: StyledText? = nil, extra: Fields = [:], isBrief: Bool = false) {
    self.init(json: extra + ["files": files.map(\.fields)]) { _ in
      let lines: [StyledText] =
        isBrief ? Table([.init(), .init()], rows: files.map(\.statistics)).lines(width: nil) : files.flatMap(\.lines)
      return [heading].compactMap(\.self) + lines
    }
  }

  /// What `--dry-run` shows in place of this report, if there is a preview. Its JSON has the same keys, but names no steps.
  func previewing(_ preview: [FileDiff]?) throws -> Report {
    guard let preview else { return self }
    let own: Fields = (try json() as? Fields)?.removing(["steps"]) ?? [:]
    let paths = Set<TreePath>(preview.flatMap { [$0.old?.path, $0.new?.path] }.compactMap(\.self))
    return Report(files: preview, extra: own + ["step": nil, "paths": paths.sorted()])
      .noting(preview.isEmpty ? "Nothing would change." : "This was a dry run: nothing was changed.")
  }
}

extension FileDiff {
  fileprivate var fields: Fields {
    [
      "from": old?.path, "to": new?.path, "diff": heading.map { $0.plain + "\n" }.joined() + DiffRenderer.text(hunks),
      "added": count(.added),
      "removed": count(.removed),
    ]
  }

  fileprivate var statistics: [StyledText] {
    let paths: [String] = (old?.path == new?.path ? [new] : [old, new]).compactMap { $0?.path.description }
    let counts: StyledText = "\("+\(count(.added))", .green) \("-\(count(.removed))", .red)"
    let fate = StyledText(old == nil ? " (new)" : new == nil ? " (deleted)" : "", .dim)
    return [StyledText(paths.joined(separator: " → ")), remark.map { StyledText($0, .dim) } ?? counts + fate]
  }

  private func count(_ kind: DiffHunk.Line.Kind) -> Int { hunks.reduce(0) { $0 + $1.lines.count { $0.kind == kind } } }

  fileprivate var lines: [StyledText] { heading + DiffRenderer.lines(hunks) }

  private var heading: [StyledText] {
    let names: [StyledText] = zip(["--- ", "+++ "], [old, new]).map {
      StyledText($0 + ($1?.path.description ?? "/dev/null"), .bold)
    }
    return names + (remark.map { [StyledText($0, .dim)] } ?? [])
  }

  /// What changed, unless hunks tell that.
  private var remark: String? {
    switch kind {
    case .text: nil
    case .renamed: "renamed"
    case .permissions: "permissions changed"
    case .other: "\(Self.describe(old)) → \(Self.describe(new))"
    }
  }

  private static func describe(_ file: FileRecord?) -> String {
    guard let file else { return "nothing" }
    return file.size?.asSize ?? "a link to \(file.linkTarget ?? "")"
  }
}
