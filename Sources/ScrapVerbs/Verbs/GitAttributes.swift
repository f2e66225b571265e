/// What `git-setup` puts in a document's `.gitattributes`.
enum GitAttributes {
  /// No line ends are converted, since a file that git changed would no longer be the one that history knows.
  static let lines: [String] =
    ["* -text"] + ["md", "markdown", "txt", "json"].map { "*.\(inAnyCase($0)) -text merge=scrap" }
    + ["/attachments/** -text !merge", "/.scrap-history/** binary"]

  private static func inAnyCase(_ letters: String) -> String { letters.map { "[\($0)\($0.uppercased())]" }.joined() }
}
