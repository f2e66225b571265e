/// Obsidian's canvases and tables, which name files but are not notes.
enum Board {
  static let extensions: [String] = ["canvas", "base"]

  static func isBoard(_ path: TreePath) -> Bool { extensions.contains(path.extension.lowercased()) && !path.isHidden }

  static func isCanvas(_ path: TreePath) -> Bool { path.extension.lowercased() == "canvas" && !path.isHidden }

  /// The file cards of a canvas, and the links in its text cards. Their ranges lie in the JSON as it is written.
  static func links(inCanvas json: Bytes, at path: TreePath, limits: Limits) -> [WrittenLink] {
    var links: [WrittenLink] = []
    var offset: Int = 0
    var previous: Range<Int> = 0..<0
    var card: Int?
    var subpath: (heading: String, range: Range<Int>)?
    while let open = json.firstOffset(of: "\"", in: offset..<json.count) {
      offset = open + 1
      while let byte = json[safe: offset], byte != "\"" { offset += byte == "\\" ? 2 : 1 }
      guard offset < json.count else { break }
      let inside: Range<Int> = open + 1..<offset
      offset += 1
      let key = String(utf8: json[previous])
      let gap: ArraySlice<UInt8> = json[previous.upperBound..<open].trimmed
      previous = open..<offset
      if gap.offset(of: "}") != nil { (card, subpath) = (nil, nil) }
      guard gap.elementsEqual(":".utf8), ["\"file\"", "\"subpath\"", "\"text\""].contains(key),
        let value = try? JSON.decode(String.self, from: json[previous], file: "")
      else { continue }
      if key == "\"text\"" {
        let places: [Int] = offsets(ofBytesIn: json[inside])
        links += Outline(of: Bytes(value.utf8), from: 0, file: path, limits: limits).links.map { link in
          link.placed { places[min($0, places.count - 1)] }
        }
      } else if key == "\"file\"" {
        card = links.count
        links.append(
          WrittenLink(syntax: .card, text: value, isEmbed: true, destination: value, range: inside, pathRange: inside))
      } else if json[inside].first == "#" {
        subpath = (String(value.dropFirst()), inside.dropFirst())
      }
      if let card, let subpath {
        links[card].cardHeading = subpath.heading
        links[card].headingRange = subpath.range
      }
    }
    for index in links.indices { links[index].quoting = .json }
    return links
  }

  /// For each byte that the inside of a valid JSON string stands for, and for its end, where that is written.
  private static func offsets(ofBytesIn string: ArraySlice<UInt8>) -> [Int] {
    var offsets: [Int] = []
    var rest: ArraySlice<UInt8> = string
    while let byte = rest.first {
      let isUnit: Bool = byte == "\\" && rest.dropFirst().first == "u"
      let unit: Int = isUnit ? Int(String(utf8: rest.dropFirst(2).prefix(4)), radix: 16) ?? 0 : 0
      // Each half of a surrogate pair stands for two bytes.
      offsets += repeatElement(rest.startIndex, count: Unicode.Scalar(unit).map(UTF8.width) ?? 2)
      rest = rest.dropFirst(isUnit ? 6 : byte == "\\" ? 2 : 1)
    }
    return offsets + [string.endIndex]
  }
}
