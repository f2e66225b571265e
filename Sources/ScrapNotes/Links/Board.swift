/// Obsidian's canvases and tables, which name files but are not notes.
enum Board {
  static let extensions: [String] = ["canvas", "base"]

  static func isBoard(_ path: TreePath) -> Bool { extensions.contains(path.extension.lowercased()) && !path.isHidden }

  /// What makes the file cards of a canvas follow their notes. A card has a path from the top, and perhaps a heading.
  static func splices(
    inCanvas json: Bytes, moves: [TreePath: TreePath], headings: [TreePath: HeadingChange]
  ) throws -> [Splice] {
    // Strings equate the compositions of a name, of which Obsidian writes one and a volume may keep the other.
    let notes: [String: TreePath] = Dictionary(
      (Array(moves.keys) + headings.keys).map { ($0.description, $0) }, uniquingKeysWith: min)
    var splices: [Splice] = []
    var offset: Int = 0
    var previous: Range<Int> = 0..<0
    var heading: HeadingChange?
    while let open = json.firstOffset(of: "\"", in: offset..<json.count) {
      offset = open + 1
      while let byte = json[safe: offset], byte != "\"" { offset += byte == "\\" ? 2 : 1 }
      guard offset < json.count else { break }
      offset += 1
      let key = String(utf8: json[previous])
      let gap: ArraySlice<UInt8> = json[previous.upperBound..<open].trimmed
      previous = open..<offset
      if gap.offset(of: "}") != nil { heading = nil }
      guard gap.elementsEqual(":".utf8), key == "\"file\"" || key == "\"subpath\"",
        let value = try? JSON.decode(String.self, from: json[previous], file: "")
      else { continue }
      var new: String?
      if key == "\"file\"" {
        new = notes[value].flatMap { moves[$0]?.description }
        heading = notes[value].flatMap { headings[$0] }
      } else {
        new = heading?.respell(String(value.dropFirst()), isWiki: true).map { "#" + $0 }
      }
      if let new { splices.append(Splice(previous, with: try JSON.encode(new))) }
    }
    return splices
  }
}
