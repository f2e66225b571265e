/// The lines that came into both sides of a merge, into at least one of them by other means than a command.
///
/// Such a line may have been written once: by hand before a copy was taken, say, and then recorded in each copy. A
/// command writes its lines afresh, so those can have reached the other side only by a merge.
struct Repeats {
  /// A part that a version added, and the older part below which it did.
  private struct Addition: Hashable {
    let id: TextParts.ID
    let anchor: TextParts.ID?
  }

  private struct Edit {
    let version: Version.ID
    let origin: Version.Origin
    /// Whether it only added lines. The base cannot take a rewording without losing the old words.
    let onlyAdds: Bool
    let additions: [Addition]
  }

  private let texts: VersionTexts
  /// The edits of which the other side has every line, each in the same place.
  private var repeated: [Edit] = []
  /// The parts that came into both sides, wherever they did, and that no merge is known to have carried over.
  private(set) var doubtful: Set<TextParts.ID> = []

  /// Takes each side's own versions, oldest first.
  init(_ sides: [[Version.ID]], base: Bytes, texts: VersionTexts) {
    self.texts = texts
    let anchors: Set<TextParts.ID> = texts.parts(in: base).ids
    let edits: [[Edit]] = sides.map { $0.compactMap { Self.edit(by: $0, anchors: anchors, texts: texts) } }
    var carried: Set<TextParts.ID> = []
    for (own, other) in zip(edits, edits.reversed()) {
      let all: Set<Addition> = Set(other.flatMap(\.additions))
      let seen: Set<Addition> = Set(other.filter { $0.origin != .command }.flatMap(\.additions))
      let merged: Set<Addition> = Set(other.filter { $0.origin == .merge }.flatMap(\.additions))
      for edit in own {
        let matches: Set<Addition> = edit.origin == .merge ? all : edit.origin == .command ? merged : seen
        let isRepeated: Bool = edit.onlyAdds && matches.isSuperset(of: edit.additions)
        if isRepeated { repeated.append(edit) }
        if isRepeated && (edit.origin == .merge || merged.isSuperset(of: edit.additions)) {
          carried.formUnion(edit.additions.map(\.id))
        }
      }
      doubtful.formUnion(Set(own.flatMap(\.additions).map(\.id)).intersection(seen.map(\.id)))
    }
    doubtful.subtract(carried)
  }

  /// The base, with the lines of the repeated edits.
  func added(to base: Bytes) -> Bytes {
    var result: Bytes = base
    for edit in repeated {
      let present: TextParts = texts.parts(in: result)
      let new: Set<TextParts.ID> = Set(edit.additions.map(\.id)).subtracting(present.ids)
      guard !new.isEmpty, let source = texts.parts(of: edit.version) else { continue }
      let places: [TextParts.ID: Int] = Dictionary(present.all.map { ($0.id, $0.line + 1) }) { first, _ in first }
      var insertions: [Int: [Text]] = [:]
      var place: Int = 0
      for part in source.all {
        place = places[part.id] ?? place
        if new.contains(part.id) { insertions[place, default: []].append(part.text) }
      }
      result = result.editingLines { lines in
        let ending: TextFile.Ending = lines.first?.ending ?? .lineFeed
        for (place, added) in insertions.sorted(by: { $0.key > $1.key }) {
          lines.insert(contentsOf: added.map { TextFile.Line(text: $0, ending: ending) }, at: min(place, lines.count))
        }
      }
    }
    return result
  }

  private static func edit(by version: Version.ID, anchors: Set<TextParts.ID>, texts: VersionTexts) -> Edit? {
    guard let parts = texts.parts(of: version) else { return nil }
    let inherited: Set<TextParts.ID> = texts.inherited(by: version)
    let old: Set<TextParts.ID> = anchors.union(inherited)
    var additions: [Addition] = []
    var anchor: TextParts.ID?
    var hasWords: Bool = false
    for part in parts.all {
      guard !old.contains(part.id) else {
        anchor = part.id
        continue
      }
      additions.append(Addition(id: part.id, anchor: anchor))
      hasWords = hasWords || part.text.contains(where: \.isWordPart)
    }
    guard hasWords else { return nil }
    return Edit(
      version: version, origin: texts.graph[version].origin,
      onlyAdds: parts.ids.isSuperset(of: inherited.isEmpty ? anchors : inherited), additions: additions)
  }
}
