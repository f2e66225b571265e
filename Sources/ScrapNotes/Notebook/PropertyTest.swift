/// What `has:KEY` or `has:KEY=VALUE` asks of a note's front matter. Letter case is ignored.
struct PropertyTest: Sendable {
  private let key: String
  private let value: String?

  init(_ term: String) throws {
    let parts: [Substring] = term.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
    guard let name = parts.first, !name.isEmpty else { throw ScrapError.empty("the key after \"has:\"") }
    key = Folding.key(String(name))
    value = parts.dropFirst().first.map { Self.gist(of: String($0)) }
  }

  /// A key without a value, as a template leaves it, is not there. A list matches by any element.
  func isMet(by frontMatter: FrontMatter) -> Bool {
    frontMatter.entries.filter { Folding.key($0.key) == key }.flatMap(\.value.scalars).contains { scalar in
      !scalar.isNull && (value == nil || Self.gist(of: scalar.text) == value)
    }
  }

  /// A value that is a wiki link counts as the name of its note.
  private static func gist(of text: String) -> String {
    let bytes = Bytes(text.utf8)
    let link: WikiLink? = WikiLink.candidates(in: bytes, range: bytes.indices).first { $0.range == bytes.indices }
    return Folding.key(link.map { TreePath($0.target).name } ?? text)
  }
}
