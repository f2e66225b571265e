/// The version that wrote each line and each word of a text.
///
/// It walks back through the graph, newest first as history stores the texts, and hands to each parent the bytes that
/// came from it. It stops once every byte has its source.
package struct Blame {
  /// Words in a row that one version wrote, with the space that follows them.
  package struct Passage {
    package var text: Bytes
    /// `nil` if the text before it cannot be read.
    package let source: Version.ID?
  }

  package struct Line {
    /// The version that last changed the line, if only by taking words out.
    package let source: Version.ID?
    /// The line without its end.
    package let passages: [Passage]
  }

  /// Bytes of some version, and where they start in the one that is asked about.
  private struct Claim {
    let bytes: Range<Int>
    let place: Int

    func part(_ part: Range<Int>, shiftedBy shift: Int = 0) -> Claim {
      Claim(bytes: part.shifted(by: shift), place: place + part.lowerBound - bytes.lowerBound)
    }
  }

  private struct Finding {
    let bytes: Range<Int>
    let source: Version.ID?
  }

  /// An editor may save between a cut and its paste. A line is looked for this many saves further back.
  private static let longestCut: Int = 2
  private static let shortestPaste: Int = 12

  private let graph: VersionGraph
  private let read: (Version.ID) throws -> Bytes?
  private var texts: [Version.ID: Bytes?] = [:]
  private var pending: [Version.ID: [Claim]] = [:]
  private var findings: [Finding] = []
  package private(set) var lines: [Line] = []

  /// `text` is that of `tip`. Like what `read` returns, it is in UTF-8.
  package init(of tip: Version.ID, text: Bytes, in graph: VersionGraph, read: @escaping (Version.ID) throws -> Bytes?)
    throws
  {
    self.graph = graph
    self.read = read
    let text: Bytes = Self.withLineFeeds(text)
    texts[tip] = text
    if !text.isEmpty { pending[tip] = [Claim(bytes: text.indices, place: 0)] }
    // Only an echo leads to a later version. Steps that were made up could close a loop that way.
    var turnsLeft: Int = 8 * graph.versions.count
    while let version = pending.keys.max(), let claims = pending.removeValue(forKey: version) {
      turnsLeft -= 1
      if turnsLeft < 0 { settle(claims, on: nil) } else { try trace(claims, of: version) }
      texts = texts.filter { $0.key < version }
    }
    lines = Self.lines(of: text, findings: findings.sorted { $0.bytes.lowerBound < $1.bytes.lowerBound })
  }

  private mutating func trace(_ claims: [Claim], of version: Version.ID) throws {
    guard let new = try text(of: version) else { return settle(claims, on: nil) }
    var rest: [Claim] = claims
    var isCertain: Bool = true
    for parent in sources(of: version) where !rest.isEmpty {
      guard let old = try text(of: parent) else {
        isCertain = false
        continue
      }
      rest = hand(rest, to: parent, by: Carryover(from: old, to: new))
    }
    for earlier in saves(before: version) {
      let pasted: [Text] = rest.compactMap { new[$0.bytes].lines().max { $0.count < $1.count }?.trimmed }
        .filter { $0.count >= Self.shortestPaste }
      guard !pasted.isEmpty, let old = try text(of: earlier),
        pasted.prefix(8).contains(where: { old.firstOffset(of: Bytes($0)) != nil })
      else { continue }
      rest = hand(rest, to: earlier, by: Carryover(from: old, to: new))
    }
    settle(rest, on: isCertain ? version : nil)
  }

  /// The versions that one may have its text from, the likeliest first.
  private func sources(of id: Version.ID) -> [Version.ID] {
    let version: Version = graph[id]
    if let cause = version.cause { return [cause] }
    var sources: [Version.ID] = version.parents + version.predecessors
    // What an undo, a redo or a revert brings back was written before.
    if let step = version.record?.step, let target = step.target,
      let changed = graph.versions(of: graph.file(of: id)).last(where: { $0 < id && graph[$0].position.id == target })
    {
      sources += step.kind == .redo ? [changed] : graph[changed].predecessors
    }
    var known: Set<Version.ID> = []
    sources = sources.flatMap { graph[$0].isDeletion ? graph[$0].predecessors : [$0] }
      .filter { !graph[$0].isDeletion && known.insert($0).inserted }
    return sources.first { graph[$0].state?.value == version.state?.value }.map { [$0] } ?? sources
  }

  /// The versions behind a save's parent, as far as the same author's saves reach.
  private func saves(before id: Version.ID) -> [Version.ID] {
    func parent(ofSave save: Version.ID) -> Version.ID? {
      graph[save].origin == .outside && graph[save].record?.step.by == graph[id].record?.step.by
        ? graph[save].predecessors.first.flatMap { graph[$0].isDeletion ? nil : $0 } : nil
    }
    return Array(sequence(first: id, next: parent).dropFirst(2).prefix(Self.longestCut))
  }

  /// Passes on what a parent had too, and returns the rest.
  private mutating func hand(_ claims: [Claim], to parent: Version.ID, by carryover: Carryover) -> [Claim] {
    let runs: [Carryover.Run] = carryover.runs
    var passed: [Claim] = []
    var rest: [Claim] = []
    for claim in claims {
      var reached: Int = claim.bytes.lowerBound
      for run in runs[runs.partitionPoint { $0.new.upperBound > claim.bytes.lowerBound }...] {
        guard run.new.lowerBound < claim.bytes.upperBound else { break }
        let shared: Range<Int> = run.new.clamped(to: claim.bytes)
        if reached < shared.lowerBound { rest.append(claim.part(reached..<shared.lowerBound)) }
        passed.append(claim.part(shared, shiftedBy: run.shift))
        reached = shared.upperBound
      }
      if reached < claim.bytes.upperBound { rest.append(claim.part(reached..<claim.bytes.upperBound)) }
    }
    if !passed.isEmpty { pending[parent, default: []] += passed }
    return rest
  }

  private mutating func settle(_ claims: [Claim], on source: Version.ID?) {
    findings += claims.map { Finding(bytes: $0.place..<$0.place + $0.bytes.count, source: source) }
  }

  private mutating func text(of version: Version.ID) throws -> Bytes? {
    if let known = texts[version] { return known }
    let text: Bytes? = try read(version).map(Self.withLineFeeds)
    texts[version] = .some(text)
    return text
  }

  /// A change of line ends changes no line.
  private static func withLineFeeds(_ text: Bytes) -> Bytes {
    guard text.firstOffset(of: [0x0D]) != nil else { return text.isEmpty || text.last == 0x0A ? text : text + [0x0A] }
    let terminator: UInt8 = text.contains(0x0A) ? 0x0A : 0x0D
    var result: Bytes = []
    for var line in text[...].lines(endingIn: terminator) {
      if line.last == terminator { line.removeLast() }
      result += line.dropLast(line.last == 0x0D ? 1 : 0)
      result.append(0x0A)
    }
    return result
  }

  /// `findings` cover the text, in order.
  private static func lines(of text: Bytes, findings: [Finding]) -> [Line] {
    var lines: [Line] = []
    var passages: [Passage] = []
    for finding in findings {
      for piece in text[finding.bytes].lines() {
        let words: Text = piece.dropLast(piece.last == 0x0A ? 1 : 0)
        if let last = passages.last, last.source == finding.source || words.isBlank {
          passages[passages.count - 1].text += words
        } else if let indent = passages.last?.text, indent[...].isBlank {
          passages = [Passage(text: indent + words, source: finding.source)]
        } else if !words.isEmpty {
          let space: Text = words.prefix { !passages.isEmpty && $0.isSpace }
          if !space.isEmpty { passages[passages.count - 1].text += space }
          passages.append(Passage(text: Bytes(words[space.endIndex...]), source: finding.source))
        }
        guard piece.last == 0x0A else { continue }
        lines.append(Line(source: finding.source, passages: passages))
        passages = []
      }
    }
    return lines
  }
}
