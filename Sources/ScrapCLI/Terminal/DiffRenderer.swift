import ScrapFiles
import ScrapHistory

/// Shows a diff in the unified form, in colour and with the changed words marked.
enum DiffRenderer {
  static func lines(_ diff: TextDiff) -> [StyledText] {
    diff.hunks.flatMap { hunk in
      // A carriage return is noise, unless it may be what changed.
      let endings: Set<Bool> = Set(hunk.lines.filter { $0.bytes.last == 0x0A }.map { $0.bytes.dropLast().last == 0x0D })
      return [StyledText(hunk.header, .cyan)] + hunk.lines.flatMap { lines(for: $0, showsReturn: endings.count > 1) }
    }
  }

  private static func lines(for line: TextDiff.Line, showsReturn: Bool) -> [StyledText] {
    let (sign, style): (String, Style) =
      switch line.kind {
      case .context: (" ", .plain)
      case .removed: ("-", .red)
      case .added: ("+", .green)
      }
    let hasEnd: Bool = line.bytes.last == 0x0A
    var rest: ArraySlice<UInt8> = line.bytes.dropLast(hasEnd ? 1 : 0)
    if hasEnd, !showsReturn, rest.last == 0x0D { rest.removeLast() }
    var text: StyledText = StyledText(sign, style)
    for word in line.changedWords {
      let range: Range<Int> = word.clamped(to: rest.indices)
      text += StyledText(String(utf8: rest[..<range.lowerBound]), style)
      text += StyledText(String(utf8: rest[range]), [style, .inverse])
      rest = rest[range.upperBound...]
    }
    text += StyledText(String(utf8: rest), style)
    return hasEnd ? [text] : [text, StyledText("\\ No newline at end of file", .dim)]
  }
}
