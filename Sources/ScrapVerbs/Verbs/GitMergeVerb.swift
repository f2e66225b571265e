extension AnyParameter {
  fileprivate static let base = Parameter<String>("BASE", .word, .file, summary: "The file that both sides began from.")
  fileprivate static let ours = Parameter<String>("OURS", .word, .file, summary: "Our file, which takes the result.")
  fileprivate static let theirs = Parameter<String>("THEIRS", .word, .file, summary: "Their file.")
}

extension Verb {
  static let gitMerge = Verb(
    "git-merge", .base, .ours, .theirs,
    summary: "Merge three texts into OURS. Git runs this.",
    details: "On a real conflict it leaves git's own markers and exits with 1.", example: "base.md ours.md theirs.md"
  ) { input, _ in
    func text(_ file: Parameter<String>) throws -> Bytes { try FileContent(contentsOf: input[file]).bytes() }
    let merge = try TextMerge(base: text(.base), ours: text(.ours), theirs: text(.theirs))
    try Disk.publish(FileContent(merge.markedText), to: input[.ours], replacing: true)
    guard merge.isClean else { throw ScrapError(.conflict, "both sides changed the same words") }
    return GitMergeResult(path: input[.ours], joinedLines: merge.joinedLines)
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
