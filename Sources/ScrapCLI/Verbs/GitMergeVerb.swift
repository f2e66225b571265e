extension Verb {
  static let gitMerge: Verb = .init(
    "git-merge", .one("BASE", .file), .one("OURS", .file), .one("THEIRS", .file),
    summary: "Merge three texts into OURS. Git runs this.",
    details: "On a real conflict it leaves git's own markers and exits with 1.", example: "base.md ours.md theirs.md"
  ) { arguments, _ in
    func text(_ name: String) throws -> Bytes { try FileContent(contentsOf: arguments[name]).bytes() }
    let merge = try TextMerge(base: text("BASE"), ours: text("OURS"), theirs: text("THEIRS"))
    try Disk.publish(FileContent(merge.markedText), to: arguments["OURS"], replacing: true)
    guard merge.isClean else { throw ScrapError(.conflict, "both sides changed the same words") }
    let joined: [String] = merge.joinedLines.map(String.init)
    let lines: String = (joined.count == 1 ? "line " : "lines ") + joined.joined(separator: ", ")
    return Report(json: ["path": arguments["OURS"]])
      .noting("Joined both sides' edits within \(lines) of our version. Check the result.", if: !joined.isEmpty)
  }
}

extension TextMerge {
  /// The merged text, with git's markers around what clashes and nothing else. Markers would ruin UTF-16 and binary
  /// files, so our side stands in those.
  fileprivate var markedText: Bytes {
    let ours: Bytes = text(.ours)
    guard !isClean, isText, !ours.contains(0) else { return ours }
    let lines: [TextDiff.Line] = TextDiff(from: ours, to: text(.theirs), context: .max).hunks.flatMap(\.lines)
    let end: Bytes = ours.firstOffset(of: [13, 10]) == nil ? [10] : [13, 10]
    var result: Bytes = []
    var rest: ArraySlice<TextDiff.Line> = lines[...]
    while let line = rest.first {
      let run: ArraySlice<TextDiff.Line> = rest.prefix { ($0.kind == .context) == (line.kind == .context) }
      rest = rest.dropFirst(run.count)
      guard line.kind != .context else {
        result += run.flatMap(\.bytes)
        continue
      }
      for (marker, kind) in [("<<<<<<< ours", TextDiff.Line.Kind.removed), ("=======", .added)] {
        result += Bytes(marker.utf8) + end + run.filter { $0.kind == kind }.flatMap(\.bytes)
        if result.last != 10 { result += end }
      }
      result += Bytes(">>>>>>> theirs".utf8) + end
    }
    return lines.isEmpty ? ours : result
  }
}
