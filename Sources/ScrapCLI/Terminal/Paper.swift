/// Draws lines on a yellow ruled notepad with a double margin line. Without colour, the margin line remains.
enum Paper {
  private static let margin: StyledText = "   \("║", .yellow) "

  /// The room for text on a pad of this width.
  static func textWidth(in width: Int) -> Int { max(width - margin.width - 2, 1) }

  static func lines(_ lines: [StyledText], width: Int) -> [StyledText] {
    let written: [StyledText] = [""] + lines.flatMap { $0.wrapped(to: textWidth(in: width)) } + ["", ""]
    return written.map { (margin + $0).padded(to: width).styled(.paper) }
  }
}
