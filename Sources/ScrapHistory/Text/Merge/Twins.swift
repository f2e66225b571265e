/// What both sides wrote, in the same or much the same words. Merged as two changes, it would come out twice.
struct Twins {
  enum Kind {
    /// One line, of which either copy will do.
    case interchangeable
    /// One line, whose place matters.
    case same
    /// Two wordings.
    case alike
    /// Two versions of one block of JSON.
    case exclusive
  }

  struct Pair {
    let ours: [Int]
    let theirs: [Int]
    let kind: Kind
  }

  /// One line that both sides wrote under the same lines, at which their insertions can be joined.
  struct Seam {
    let theirs: Int
    /// Whether it means the same whatever line precedes it.
    let isIndependent: Bool
  }

  private(set) var pairs: [Pair] = []
  /// By our line.
  private(set) var seams: [Int: Seam] = [:]

  /// The lines that one side inserted or gave other words.
  private struct Writing {
    let side: MergeSide
    let outline: Outline
    let lines: [Int]
    /// The lines that have a twin already.
    var taken: Set<Int> = []

    init(_ side: MergeSide, lines: [Int]) {
      self.side = side
      self.lines = lines
      outline = Outline(side)
    }

    var blocks: [Int] { lines.filter { side.lines[$0].height > 1 && side.origins[$0] == nil && !taken.contains($0) } }

    func passage(_ lines: [Int]) -> Passage {
      Passage(lines.map { Outline.item(in: side.lines[$0].text) ?? side.lines[$0].text })
    }

    /// Each new line, and each new paragraph of several, since the other side may have wrapped it differently.
    var passages: [[Int]] {
      let new: [Int] = lines.filter { line in
        side.isRewritten(line) && !taken.contains(line) && outline.places[line].role != .frontMatter
      }
      var paragraphs: [[Int]] = []
      for line in new {
        let role: Outline.Role = outline.places[line].role
        if paragraphs.last?.last == line - 1, role == .prose || role == .code, outline.places[line - 1].role != .heading
        {
          paragraphs[paragraphs.count - 1].append(line)
        } else {
          paragraphs.append([line])
        }
      }
      // Code repeats its lines, so there only all that was inserted in one piece counts.
      let singles: [[Int]] = new.filter { outline.places[$0].role != .code }.map { [$0] }
      return singles + paragraphs.filter { $0.count > 1 || outline.places[$0[0]].role == .code }
    }
  }

  init(base: MergeSide.Index, ours: MergeSide, theirs: MergeSide) {
    let written: [[Int]] = [ours, theirs].map { side in
      side.lines.indices.filter { line in
        !side.gists[line].isEmpty && side.origins[line].map { base.gists[$0] } != side.gists[line]
      }
    }
    guard !written[0].isEmpty, !written[1].isEmpty else { return }
    var mine = Writing(ours, lines: written[0])
    var yours = Writing(theirs, lines: written[1])
    findSameLines(&mine, &yours, known: Set(base.gists))
    findBlocks(&mine, &yours)
    findPassages(mine, yours)
  }

  private mutating func findSameLines(_ mine: inout Writing, _ yours: inout Writing, known: Set<Text>) {
    func marks(_ writing: Writing) -> [Text?] { writing.lines.map { writing.side.gists[$0] } }
    let ourOwners = Owners<Text>(marks(mine))
    let theirOwners = Owners<Text>(marks(yours))
    for line in mine.lines {
      let gist: Text = mine.side.gists[line]
      guard ourOwners.only(gist) != nil, let twin = theirOwners.only(gist).map({ yours.lines[$0] }) else { continue }
      let copies: [TextFile.Line] = [mine.side.lines[line], yours.side.lines[twin]]
      let here: Outline.Place = mine.outline.places[line]
      let there: Outline.Place = yours.outline.places[twin]
      let roles: Set<Outline.Role> = [here.role, there.role]
      let isBlock: Bool = copies.contains { $0.height > 1 }
      guard !roles.contains(.code), isBlock || !copies.contains(where: \.text.isFrame) else { continue }
      let isTogether: Bool = here.context == there.context && here.role == there.role
      // A short line that the file had already, or that comes with a new section on each side, is part of a pattern.
      let isDistinctive: Bool =
        gist.count >= 25 || mine.passage([line]).isDistinctive || yours.passage([twin]).isDistinctive
      let isInOwnSections: Bool =
        here.isUnderNewLine && there.isUnderNewLine && !yours.outline.contexts.contains(here.context)
        && !mine.outline.contexts.contains(there.context)
      let isPattern: Bool = known.contains(gist) || isInOwnSections
      guard isDistinctive || !isPattern, isTogether || !roles.contains(.frontMatter) else { continue }
      let isSame: Bool = copies[0].text == copies[1].text
      guard isSame || !(isBlock || roles.contains(.frontMatter)) else { continue }

      let isListed: Bool = here.role == .item || here.role == .frontMatter
      let isLoose: Bool = isTogether && isListed && !here.hasChildren && !there.hasChildren
      pairs.append(Pair(ours: [line], theirs: [twin], kind: !isSame ? .alike : isLoose ? .interchangeable : .same))
      mine.taken.insert(line)
      yours.taken.insert(twin)
      guard isSame, isTogether else { continue }
      let startsParagraph: Bool =
        line > 0 && twin > 0 && mine.side.lines[line - 1].text.isBlank && yours.side.lines[twin - 1].text.isBlank
      seams[line] = Seam(theirs: twin, isIndependent: here.role != .prose || isDistinctive || startsParagraph)
    }
  }

  /// Pairs the blocks of JSON that are alone under a heading which both sides added, as in two drawings without a base.
  private mutating func findBlocks(_ mine: inout Writing, _ yours: inout Writing) {
    func owners(_ writing: Writing) -> Owners<Int> {
      var owners = Owners<Int>()
      for line in writing.blocks where writing.outline.places[line].isUnderNewLine {
        owners.add(writing.outline.places[line].context, of: line)
      }
      return owners
    }
    let ourOwners: Owners<Int> = owners(mine)
    let theirOwners: Owners<Int> = owners(yours)
    for line in mine.blocks {
      let context: Int = mine.outline.places[line].context
      guard ourOwners.only(context) == line, let twin = theirOwners.only(context) else { continue }
      pairs.append(Pair(ours: [line], theirs: [twin], kind: .exclusive))
      mine.taken.insert(line)
      yours.taken.insert(twin)
    }
  }

  private mutating func findPassages(_ mine: Writing, _ yours: Writing) {
    let ours: [[Int]] = mine.passages
    let theirs: [[Int]] = yours.passages
    for match in Passage.alike(ours.map(mine.passage), theirs.map(yours.passage)) {
      pairs.append(Pair(ours: ours[match.old], theirs: theirs[match.new], kind: .alike))
    }
  }
}
