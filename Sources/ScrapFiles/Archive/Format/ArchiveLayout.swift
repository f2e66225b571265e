/// What sets the archive of a document apart from an ordinary zip.
package enum ArchiveLayout {
  static let mimetype: TreePath = "mimetype"
  static let mimetypeName: Bytes = Bytes(mimetype.description.utf8)
  package static let mediaType: Bytes = Bytes("application/vnd.scrap+zip".utf8)
  package static let manifest: TreePath = "manifest.json"
  private static let history: TreePath = ".scrap-history"
  private static let historyContent: TreePath = ".scrap-history/content"
  private static let slash: UInt8 = UInt8(ascii: "/")

  /// Whether this is the header of a document's `mimetype`.
  static func marksDocument(_ header: ZipHeader) -> Bool {
    header.name == mimetypeName && header.size == mediaType.count && header.checksum == CRC32.of(mediaType)
  }

  /// Whether this content is the manifest of a document, of any version.
  static func isManifest(_ content: FileContent?, limits: Limits) throws -> Bool {
    struct Manifest: Decodable { var format: String }
    guard let content, content.size <= limits.textSize else { return false }
    let bytes: Bytes = try content.bytes()
    return (try? JSON.decode(Manifest.self, from: bytes, file: manifest.description, limits: limits))?.format == "scrap"
  }

  /// Whether deflating a document's file would be wasted work.
  static func isCompressedAlready(_ path: TreePath) -> Bool { path.isInside(history) && !path.isInside(historyContent) }

  /// The names under which entries are shown, with `nil` for those that are hidden, if they make up a document.
  ///
  /// `isMark` is asked whether the entry at an index, a `manifest.json` or a `mimetype`, is that of a document.
  static func documentNames(_ names: [Bytes], isMark: (Int) -> Bool) -> [Bytes?]? {
    let visible: [Int] = names.indices.filter { !isLitter(names[$0]) }
    var root: Bytes = visible.first { names[$0].last != slash }.map { names[$0] } ?? []
    for index in visible where !(names[index].last == slash && root.starts(with: names[index])) {
      root.removeLast(root.count - zip(root, names[index]).prefix { $0 == $1 }.count)
    }
    root = Bytes(root[..<(root.lastIndex(of: slash).map { $0 + 1 } ?? 0)])
    let marks: [Bytes] = [root + mimetypeName, root + manifest.description.utf8]
    guard !root.starts(with: [slash]), !root.split(separator: slash).contains([46, 46]),
      visible.contains(where: { marks.contains(names[$0]) && isMark($0) })
    else { return nil }
    var shown: [Bytes?] = Array(repeating: nil, count: names.count)
    for index in visible where names[index].count > root.count && names[index] != marks[0] {
      shown[index] = Bytes(names[index].dropFirst(root.count))
    }
    return shown
  }

  private static func isLitter(_ name: Bytes) -> Bool {
    let parts: [ArraySlice<UInt8>] = name.split(separator: slash)
    return parts.first?.elementsEqual("__MACOSX".utf8) ?? true || parts.last?.elementsEqual(".DS_Store".utf8) == true
  }
}
