/// The line end of a merged file.
struct LineEnds {
  /// For a line that has none and needs one.
  let usual: TextFile.Ending
  /// The line end that one side replaced throughout, which the other side's new lines must lose too.
  private let replaced: TextFile.Ending?

  init(base: TextFile, ours: TextFile, theirs: TextFile) {
    let old: TextFile.Ending? = base.usualEnding
    let endings: [TextFile.Ending?] = [ours, theirs].map { $0.usualEnding ?? old }
    let agreed: TextFile.Ending? = mergeWhole(base: old, ours: endings[0], theirs: endings[1]) ?? nil
    usual = agreed ?? .lineFeed
    let isConverted: Bool = [ours, theirs].contains { file in
      file.usualEnding == agreed && !file.lines.contains { $0.ending == old }
    }
    replaced = isConverted ? old : nil
  }

  func converted(_ line: TextFile.Line) -> TextFile.Line {
    var line: TextFile.Line = line
    if line.ending != nil, line.ending == replaced { line.ending = usual }
    return line
  }

  /// All of a file's text, with its line ends converted.
  func content(of file: TextFile) -> Text { replaced == nil ? file.content : join(file.lines.map(converted))[...] }

  func join(_ lines: [TextFile.Line]) -> Bytes { TextFile.join(lines, ending: usual) }
}
