/// The line that opens a fenced code block.
struct Fence {
  private let marks: Text
  /// The first word after the marks, in lower case.
  private let language: Bytes

  var isJSON: Bool { language.elementsEqual("json".utf8) }
  /// Whether it is what Excalidraw writes before a drawing in LZ-String form.
  var isCompressedJSON: Bool { language.elementsEqual("compressed-json".utf8) }

  init?(_ line: Text) {
    let text: Text = line.drop(while: \.isBlank)
    guard let mark = text.first, mark.isOne(of: "`~") else { return nil }
    marks = text.prefix { $0 == mark }
    let info: Text = text[marks.endIndex...].trimmed
    guard marks.count >= 3, !info.contains(0x60) else { return nil }
    language = info.prefix { !$0.isSpace }.map(\.asciiLowercased)
  }

  /// The lines of each closed block from `start` on, with both its fences.
  static func blocks(in lines: [TextFile.Line], from start: Int) -> [ClosedRange<Int>] {
    var blocks: [ClosedRange<Int>] = []
    var open: (fence: Fence, index: Int)?
    for index in start..<lines.count where lines[index].height == 1 {
      guard let fence = Fence(lines[index].text) else { continue }
      if let first = open {
        guard fence.language.isEmpty, fence.marks.starts(with: first.fence.marks) else { continue }
        blocks.append(first.index...index)
        open = nil
      } else {
        open = (fence, index)
      }
    }
    return blocks
  }
}
