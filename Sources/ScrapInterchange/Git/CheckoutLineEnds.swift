/// Which files git stores with line feeds although the work tree has them with CRLF.
///
/// Their past gets CRLF too. Otherwise every line would seem to have changed after the last commit.
struct CheckoutLineEnds {
  private let isConverted: [TreePath: Bool]
  /// For each extension, how many more of its files are converted than are not.
  private let balance: [String: Int]

  init(of repository: GitRepository) throws {
    isConverted = try repository.lineEndConversions()
    balance = Dictionary(isConverted.map { ($0.key.extension, $0.value ? 1 : -1) }, uniquingKeysWith: +)
  }

  /// A version as the work tree would have it. A file that has gone goes with most files of its extension.
  func applied(to content: FileContent, at path: TreePath, limits: Limits) throws -> FileContent {
    guard isConverted[path] ?? (balance[path.extension, default: 0] > 0), content.size <= limits.textSize,
      case let bytes = try content.bytes(), !bytes.contains(0), !bytes.contains(13)
    else { return content }
    return FileContent(Bytes(bytes.split(separator: 10, omittingEmptySubsequences: false).joined(separator: [13, 10])))
  }
}
