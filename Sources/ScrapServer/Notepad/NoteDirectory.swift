/// Answers the questions that come with each keystroke or card, from what it read since the document last changed.
struct NoteDirectory {
  struct Name: Encodable {
    let path: TreePath
    let title: String
    /// What a wiki link to the note holds.
    let link: String
  }

  private struct Entry {
    let path: TreePath
    let title: String
    let foldedTitle: Bytes
    let foldedPath: Bytes
  }

  private static let mostNames: Int = 30
  private static let manyNotes: Int = 5000
  private static let mostStaleness: Duration = .seconds(15)
  private static let pictureKinds: Set<String> = ["png", "jpg", "jpeg", "gif", "webp", "avif", "svg"]

  private let notebook: Notebook
  private var changeCount: Int?
  /// The latest to be changed comes first.
  private var entries: [Entry]?
  private var readAt: ContinuousClock.Instant = .now
  private var stemCounts: [String: Int] = [:]
  private var knownResolver: LinkResolver?

  init(of notebook: Notebook) { self.notebook = notebook }

  /// The notes whose title or path holds every word, with the closest titles first.
  mutating func names(like text: String, asOf count: Int) throws -> [Name] {
    // While a link is typed, each save is a change. Reading very many notes again would hold up the next.
    if entries?.count ?? 0 <= Self.manyNotes || .now - readAt > Self.mostStaleness { forget(unless: count) }
    let wanted: Bytes = Folding.fold(Bytes(text.utf8))
    let words: [Bytes] = wanted.split(separator: 32).map { Bytes($0) }
    var ranks: [[Entry]] = [[], [], [], []]
    for entry in try entries ?? readEntries() {
      let isInTitle: Bool = words.allSatisfy { entry.foldedTitle.firstOffset(of: $0) != nil }
      guard isInTitle || words.allSatisfy({ entry.foldedPath.firstOffset(of: $0) != nil }) else { continue }
      let rank: Int = entry.foldedTitle == wanted ? 0 : entry.foldedTitle.starts(with: wanted) ? 1 : isInTitle ? 2 : 3
      if ranks[rank].count < Self.mostNames { ranks[rank].append(entry) }
    }
    return ranks.joined().prefix(Self.mostNames).map { entry in
      let isUnique: Bool = stemCounts[entry.path.stem.lowercased()] == 1
      let link: String = isUnique ? entry.path.stem : entry.path.parent.appending(entry.path.stem).description
      return Name(path: entry.path, title: entry.title, link: link)
    }
  }

  /// The first picture that each note shows.
  mutating func pictures(of notes: [TreePath], asOf count: Int) throws -> [TreePath?] {
    guard !notes.isEmpty else { return [] }
    let resolver: LinkResolver = try resolver(asOf: count)
    return try notebook.read { files in
      notes.map { note in
        let links: [Link] = (try? Link.all(in: note, of: files, resolver: resolver)) ?? []
        return links.filter(\.isEmbed).compactMap(\.target).first {
          Self.pictureKinds.contains($0.extension.lowercased())
        }
      }
    }
  }

  mutating func resolver(asOf count: Int) throws -> LinkResolver {
    forget(unless: count)
    let resolver: LinkResolver = try knownResolver ?? notebook.linkResolver()
    knownResolver = resolver
    return resolver
  }

  private mutating func forget(unless count: Int) {
    guard count != changeCount else { return }
    self = NoteDirectory(of: notebook)
    changeCount = count
  }

  private mutating func readEntries() throws -> [Entry] {
    let read: [Entry] = try notebook.notes().sorted { $0.modified > $1.modified }.map {
      Entry(
        path: $0.path, title: $0.title, foldedTitle: Folding.fold(Bytes($0.title.utf8)),
        foldedPath: Folding.fold(Bytes($0.path.description.utf8)))
    }
    for entry in read { stemCounts[entry.path.stem.lowercased(), default: 0] += 1 }
    entries = read
    readAt = .now
    return read
  }
}
