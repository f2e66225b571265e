extension Report {
  /// A unified diff of each text, and a line for each other file. The texts are read at once, while they are there.
  init(differences: [FileDifference], heading: StyledText? = nil, extra: Fields = [:]) throws {
    let files: [(difference: FileDifference, lines: [StyledText])] = try differences.map {
      ($0, try Self.lines(of: $0))
    }
    self.init(
      json: extra + [
        "files": files.map {
          [
            "from": $0.difference.oldPath, "to": $0.difference.newPath,
            "diff": $0.lines.map { $0.plain + "\n" }.joined(),
          ] as Fields
        }
      ]
    ) { _ in
      [heading].compactMap(\.self) + files.flatMap(\.lines)
    }
  }

  /// What `--dry-run` shows. Its JSON has the keys of the command's own report, but names no steps.
  init(preview: [FileDifference], of report: Report?) throws {
    let own: Fields = (try report?.json() as? Fields)?.removing(["steps"]) ?? [:]
    try self.init(
      differences: preview,
      extra: own + ["step": nil, "paths": Set(preview.flatMap(\.edit.paths)).sorted()])
    notices = [preview.isEmpty ? "Nothing would change." : "This was a dry run: nothing was changed."]
  }

  private static func lines(of difference: FileDifference) throws -> [StyledText] {
    let sides: [PlacedEntry?] = [difference.edit.before, difference.edit.after]
    let names: [StyledText] = zip(["--- ", "+++ "], sides).map {
      StyledText($0 + ($1?.path.description ?? "/dev/null"), .bold)
    }
    if let old = difference.oldEntry, try difference.newEntry?.hasSameContent(as: old) == true {
      return names + [StyledText(difference.edit.isMove ? "renamed" : "permissions changed", .dim)]
    }
    let texts: [Bytes?] = sides.map { side in
      side.map { (try? $0.text()).map { TextEncoding(detecting: $0).decode($0) } } ?? []
    }
    if let old = texts[0], let new = texts[1] { return names + DiffRenderer.lines(TextDiff(from: old, to: new)) }
    let descriptions: [String] = sides.map {
      $0.map { $0.entry.content?.size.asSize ?? "a link to \($0.entry.linkTarget ?? "")" } ?? "nothing"
    }
    return names + [StyledText(descriptions.joined(separator: " → "), .dim)]
  }
}
