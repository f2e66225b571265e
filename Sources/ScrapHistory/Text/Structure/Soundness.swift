/// The structure that both sides of a merge have, which its result must have too.
struct Soundness {
  private let isXML: Bool
  private let frontMatter: [FrontMatterSyntax]
  /// How many fenced blocks are labelled as JSON without being so, or `nil` if neither side has the label.
  private let brokenBlocks: Int?

  init(ours: TextFile, theirs: TextFile) {
    isXML = XMLSyntax.accepts(ours.content) && XMLSyntax.accepts(theirs.content)
    frontMatter = [ours.lines, theirs.lines].compactMap(FrontMatterSyntax.init)
    let hasBlocks: Bool = (ours.lines + theirs.lines).contains { Fence($0.text)?.isJSON == true }
    brokenBlocks = hasBlocks ? Self.brokenBlocks(in: ours) + Self.brokenBlocks(in: theirs) : nil
  }

  func isKept(by text: Bytes) -> Bool {
    if isXML { return XMLSyntax.accepts(text[...]) }
    guard text.first == 0x2D || !frontMatter.isEmpty || brokenBlocks != nil, let file = TextFile(text) else {
      return true
    }
    if let brokenBlocks, Self.brokenBlocks(in: file) > brokenBlocks { return false }
    guard let merged = FrontMatterSyntax(file.lines) else { return frontMatter.count < 2 }
    // YAML that the check cannot follow must be one side's. Text between two rules is no YAML at all.
    let isProse: Bool = !frontMatter.isEmpty && frontMatter.allSatisfy { !$0.isWellFormed && !$0.hasKeys }
    return merged.isWellFormed || isProse || frontMatter.contains { $0.lines == merged.lines }
  }

  private static func brokenBlocks(in file: TextFile) -> Int {
    let labelled: Int = file.lines.count { Fence($0.text)?.isJSON == true }
    let sound: Int = Fence.blocks(in: file.lines, from: FrontMatterSyntax.length(in: file.lines)).count { block in
      let content: Bytes = TextFile.join(Array(file.lines[block].dropFirst().dropLast()), ending: .lineFeed)
      return Fence(file.lines[block.lowerBound].text)?.isJSON == true && JSONTree.accepts(content[...])
    }
    return labelled - sound
  }
}
