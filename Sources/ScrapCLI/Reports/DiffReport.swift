extension DiffResult: Reportable {
  func report(_ request: Request) -> Report {
    guard let step else { return Report(files: files).noting("The files are the same.", if: files.isEmpty) }
    let heading: StyledText = "\("Step \(step.step)", .cyan) \(step.time.localTime, .dim) \(step.headline, .bold)"
    return Report(files: files, heading: heading, extra: step.fields)
  }
}

extension Report {
  /// A unified diff of each text, and a line for each other file.
  fileprivate init(files: [FileDiff], heading: StyledText? = nil, extra: Fields = [:]) {
    self.init(json: extra + ["files": files.map(\.fields)]) { _ in [heading].compactMap(\.self) + files.flatMap(\.lines)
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
    ["from": old?.path, "to": new?.path, "diff": lines.map { $0.plain + "\n" }.joined()]
  }

  fileprivate var lines: [StyledText] {
    let names: [StyledText] = zip(["--- ", "+++ "], [old, new]).map {
      StyledText($0 + ($1?.path.description ?? "/dev/null"), .bold)
    }
    switch kind {
    case .text: return names + DiffRenderer.lines(hunks)
    case .renamed: return names + [StyledText("renamed", .dim)]
    case .permissions: return names + [StyledText("permissions changed", .dim)]
    case .other: return names + [StyledText("\(Self.describe(old)) → \(Self.describe(new))", .dim)]
    }
  }

  private static func describe(_ file: FileRecord?) -> String {
    guard let file else { return "nothing" }
    return file.size?.asSize ?? "a link to \(file.linkTarget ?? "")"
  }
}
