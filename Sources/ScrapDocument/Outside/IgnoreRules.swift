/// Says which files other programs may change without making a step: editors' litter, and what `.scrapignore` names.
///
/// Such a file is still part of the document. Each folder's `.scrapignore` is read when it is first needed.
package final class IgnoreRules {
  static let fileName: String = ".scrapignore"

  /// Backups, swap files, locks and half-done downloads. Hidden ones need no pattern, and none applies to a folder.
  private static let litter: [IgnorePattern] = IgnorePattern.all(
    in: Bytes(
      """
      *~
      [#]*#
      *.bak
      *.orig
      *.sw[nopx]
      4913
      *.tmp
      *.TMP
      *___jb_tmp___
      *___jb_old___
      *.crswap
      *.crdownload
      *.part
      ~$*.doc*
      ~$*.xls*
      ~$*.ppt*
      Thumbs.db
      desktop.ini
      """.utf8))

  private let source: any FileSource
  private let warn: ((String) -> Void)?
  private var patterns: [TreePath: [IgnorePattern]] = [:]
  private var ignoredFolders: [TreePath: Bool] = [:]

  package init(in source: any FileSource, warn: ((String) -> Void)? = nil) {
    self.source = source
    self.warn = warn
  }

  func ignores(_ file: TreePath) -> Bool {
    verdict(on: file) ?? Self.isLitter(file)
  }

  package static func isLitter(_ file: TreePath) -> Bool {
    let path: ArraySlice<UInt8> = ArraySlice(file.description.utf8)
    return litter.contains { $0.matches(path, isFolder: false) }
  }

  /// Whether a `.scrapignore` names a file, or `nil` if none tells of it. As in git, nothing in an ignored folder can
  /// be taken back.
  package func verdict(on file: TreePath) -> Bool? {
    ignores(folder: file.parent) ? true : lastWord(on: file, isFolder: false)
  }

  func ignores(folder: TreePath) -> Bool {
    guard !folder.isRoot else { return false }
    if let known = ignoredFolders[folder] { return known }
    let isIgnored: Bool = (folder.ancestors + [folder]).contains { lastWord(on: $0, isFolder: true) == true }
    ignoredFolders[folder] = isIgnored
    return isIgnored
  }

  /// The nearest file's patterns count first, and of those the last that matches.
  private func lastWord(on path: TreePath, isFolder: Bool) -> Bool? {
    let bytes = Bytes(path.description.utf8)
    for folder in path.ancestors.reversed() + [.root] {
      let rest: ArraySlice<UInt8> = bytes.dropFirst(folder.isRoot ? 0 : folder.description.utf8.count + 1)
      if let match = patterns(in: folder).last(where: { $0.matches(rest, isFolder: isFolder) }) {
        return !match.isNegated
      }
    }
    return nil
  }

  private func patterns(in folder: TreePath) -> [IgnorePattern] {
    if let known = patterns[folder] { return known }
    let file: TreePath = folder.appending(Self.fileName)
    var found: [IgnorePattern] = []
    do {
      if let content = try source.entry(at: file)?.content {
        guard content.size <= 1 << 20 else { throw ScrapError(.limitExceeded, "it is larger than 1 MiB") }
        found = IgnorePattern.all(in: Self.asUTF8(try content.bytes()))
      }
    } catch {
      warn?("\(file) is not followed: \(error)")
    }
    patterns[folder] = found
    return found
  }

  /// Windows tools write UTF-16, with a byte order mark.
  private static func asUTF8(_ text: Bytes) -> Bytes {
    guard text.starts(with: [0xFF, 0xFE]) || text.starts(with: [0xFE, 0xFF]) else { return text }
    let high: Int = text[0] == 0xFE ? 0 : 1
    let units: [UInt16] = stride(from: 2, to: text.count - 1, by: 2).map {
      UInt16(text[$0 + high]) << 8 | UInt16(text[$0 + 1 - high])
    }
    return Bytes(String(decoding: units, as: UTF16.self).utf8)
  }
}
