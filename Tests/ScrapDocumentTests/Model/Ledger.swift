/// What people did to the lines of a document, against which its copies are held. No line is ever written twice.
struct Ledger {
  typealias Texts = [TreePath: String]

  /// The lines that someone wrote and nobody removed.
  private(set) var living: Set<String> = []
  /// The lines that someone removed, and that nobody brought back or was warned about.
  private(set) var dead: Set<String> = []
  private var excused: Set<String> = []
  /// Every text that has stood at each path, in any copy.
  private var existed: [TreePath: Set<String>] = [:]
  private var count = 0

  static func lines(in texts: Texts) -> [String] { texts.values.flatMap { $0.split(separator: "\n").map(String.init) } }

  mutating func newName() -> String {
    count += 1
    return "w\(count)"
  }

  mutating func write() -> String {
    let line = newName()
    living.insert(line)
    return line
  }

  mutating func see(_ texts: Texts) { for (path, text) in texts { existed[path, default: []].insert(text) } }

  func hasExisted(_ text: String, at path: TreePath) -> Bool { existed[path]?.contains(text) == true }

  func lines(of version: FileVersion) -> [String] {
    let text = existed[version.path]?.first { Digest(of: Bytes($0.utf8)) == version.digest }
    return Self.lines(in: [version.path: text ?? ""])
  }

  /// Somebody changed a copy on purpose. A line that goes from one file counts as removed, whatever others hold it.
  mutating func act(from before: Texts, to after: Texts) {
    let old = Self.counts(in: before)
    let new = Self.counts(in: after)
    for (line, count) in old where new[line, default: 0] < count {
      living.remove(line)
      if new[line] != nil { excuse([line]) } else if !excused.contains(line) { dead.insert(line) }
    }
    excuse(new.filter { old[$0.key, default: 0] < $0.value && (!living.contains($0.key) || $0.value > 1) }.keys)
    // A removed line may live on in a conflict copy, and whoever puts it back into a note means to.
    let inNotes = [before, after].map { Set(Self.lines(in: $0.filter { !$0.key.name.contains("conflict") })) }
    excuse(inNotes[1].subtracting(inNotes[0]).intersection(dead))
  }

  /// From now on these lines may be back, or stand twice.
  mutating func excuse(_ lines: some Sequence<String>) {
    excused.formUnion(lines)
    dead.subtract(lines)
  }

  /// From now on these lines may be missing, too.
  mutating func release(_ lines: some Sequence<String>) {
    excuse(lines)
    living.subtract(lines)
  }

  func missing(from texts: Texts) -> Set<String> { living.subtracting(Self.lines(in: texts)) }
  func revived(in texts: Texts) -> Set<String> { dead.intersection(Self.lines(in: texts)) }
  func doubled(in texts: Texts) -> Set<String> {
    Set(Self.counts(in: texts).filter { $0.value > 1 }.keys).subtracting(excused)
  }

  private static func counts(in texts: Texts) -> [String: Int] {
    Dictionary(lines(in: texts).map { ($0, 1) }, uniquingKeysWith: +)
  }
}
