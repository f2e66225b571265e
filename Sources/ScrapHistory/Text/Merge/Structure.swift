/// The little that a merge knows about JSON and front matter: enough not to break them.
enum Structure {
  /// Where the fence that closes front matter is, if the lines start with some.
  static func frontMatterEnd(_ lines: some Collection<Text>) -> Int? {
    func isFence(_ line: Text) -> Bool { line.first == 0x2D && line.trimmed.elementsEqual("---".utf8) }
    guard let first = lines.first, isFence(first) else { return nil }
    return lines.enumerated().dropFirst().first { isFence($0.element) }?.offset
  }

  /// The key that a line of JSON or YAML sets, with its indentation.
  static func key(of line: Text) -> Text? {
    let rest: Text = line.trimmed
    guard let first = rest.first, first == 0x22 || first.isWordPart else { return nil }
    let nameEnd: Int? = first == 0x22 ? rest.dropFirst().firstIndex(of: 0x22) : rest.startIndex
    return nameEnd.flatMap { rest[$0...].firstIndex(of: 0x3A) }.map { line[..<$0] }
  }

  /// How many lines set a key that their object has already, in JSON or at the top of front matter.
  static func repeatedKeyCount(in text: Text, isJSON: Bool) -> Int {
    let lines: [Text] = text.lines()
    var objects: [Set<Text>] = [[]]
    return lines.prefix(isJSON ? lines.count : frontMatterEnd(lines) ?? 0).count { line in
      if isJSON, objects.count > 1, line.trimmed.first?.isOne(of: "]}") == true { objects.removeLast() }
      defer { if isJSON, line.trimmed.last?.isOne(of: "[{") == true { objects.append([]) } }
      guard isJSON || line.first?.isSpace == false, let key = key(of: line) else { return false }
      return !objects[objects.count - 1].insert(key).inserted
    }
  }

  /// How many more brackets a line of JSON opens than it closes, going by its ends.
  static func depthChange(_ line: Text) -> Int {
    (line.trimmed.last?.isOne(of: "[{") == true ? 1 : 0) - (line.trimmed.first?.isOne(of: "]}") == true ? 1 : 0)
  }

  /// Whether a line says something by itself, rather than framing the lines around it.
  static func standsAlone(_ line: Text) -> Bool {
    line.isBlank
      || (line.contains(where: \.isWordPart) && depthChange(line) == 0 && line.trimmed.first?.isOne(of: "`~<") == false)
  }

  static func isJSON(_ text: Text) -> Bool {
    struct Anything: Decodable { init(from decoder: any Decoder) {} }
    return text.trimmed.first?.isOne(of: "[{") == true
      && (try? JSONDecoder().decode(Anything.self, from: Data(text))) != nil
  }

  /// Lines of JSON without the commas that end them, if ``restoringCommas(to:)`` would put the same ones back.
  static func removingCommas(from lines: [TextFile.Line]) -> [TextFile.Line]? {
    let bare: [TextFile.Line] = lines.map {
      TextFile.Line(text: $0.text.last == 0x2C ? $0.text.dropLast() : $0.text, ending: $0.ending)
    }
    return restoringCommas(to: bare).elementsEqual(lines) { $0.text == $1.text } ? bare : nil
  }

  static func restoringCommas(to lines: [TextFile.Line]) -> [TextFile.Line] {
    var lines: [TextFile.Line] = lines
    var isBeforeValue: Bool = false
    for index in lines.indices.reversed() {
      let text: Text = lines[index].text.trimmed
      guard let first = text.first, let last = text.last else { continue }
      if isBeforeValue, !last.isOne(of: "[{:") { lines[index].text = (Bytes(lines[index].text) + [0x2C])[...] }
      isBeforeValue = !first.isOne(of: "]}")
    }
    return lines
  }
}
