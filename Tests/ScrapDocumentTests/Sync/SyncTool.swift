/// A file sync tool that settles versions as Syncthing does, over a network that delays and reorders every file.
struct SyncTool {
  private struct Version {
    var bytes: Bytes?
    /// How many of each machine's changes it includes.
    var counts: [Int]
    var time = 0

    func includes(_ other: Version) -> Bool { zip(counts, other.counts).allSatisfy(>=) }
    /// An edit wins over a deletion, and otherwise the later change does.
    func wins(over other: Version) -> Bool { (bytes == nil ? 0 : 1, time) > (other.bytes == nil ? 0 : 1, other.time) }
  }

  private let machines: [Machine]
  private var known: [[TreePath: Version]]
  private var halfWritten: [Set<TreePath>]
  private var underway: [(to: Int, path: TreePath, version: Version)] = []
  private var clock = 0
  /// What was last deleted at each path. If a rival wins over that, the deletion is void, and any rename leaves two notes.
  private var deleted: [TreePath: Bytes] = [:]
  /// The notes that it has put where none was, and those that have won over a deletion.
  var creations: [TreePath: String] = [:]
  var survivors: [TreePath: String] = [:]
  private(set) var log: [String] = []

  var isIdle: Bool { underway.isEmpty }
  private var absent: Version { Version(counts: machines.map { _ in 0 }) }

  init(_ machines: [Machine]) throws {
    self.machines = machines
    known = try machines.map { try $0.allFiles.mapValues { Version(bytes: $0, counts: machines.map { _ in 0 }) } }
    halfWritten = machines.map { _ in [] }
  }

  /// Sends what has changed on a machine.
  mutating func scan(_ machine: Int) throws {
    let files = try machines[machine].allFiles
    // The names of history files are random, so they come last and their order decides nothing else.
    let paths = Set(files.keys).union(known[machine].keys).subtracting(halfWritten[machine]).sorted(by: >)
    for path in paths where files[path] != known[machine][path]?.bytes {
      var version = known[machine][path] ?? absent
      clock += 1
      if files[path] == nil { deleted[path] = version.bytes }
      (version.bytes, version.time) = (files[path], clock)
      version.counts[machine] += 1
      announce(version, of: path, from: machine)
    }
  }

  /// Delivers any one file that is underway, or half of a history file, and returns the machine that got it.
  mutating func deliver(using random: inout SeededGenerator) throws -> Int? {
    guard !isIdle else { return nil }
    let place = random.below(underway.count)
    let (to, path, version) = underway[place]
    if Document.isHistory(path), known[to][path] == nil, let bytes = version.bytes, random.below(6) == 0 {
      try machines[to].put(Bytes(bytes.prefix(random.below(bytes.count))), at: path)
      halfWritten[to].insert(path)
      return to
    }
    underway.remove(at: place)
    let local = known[to][path] ?? absent
    let isRival = local.includes(version) == version.includes(local)
    if (version.bytes == nil) != (local.bytes == nil), !Document.isHistory(path), !path.name.contains("conflict") {
      if isRival { survivors[path] = String(utf8: (version.bytes ?? local.bytes ?? []) + deleted[path, default: []]) }
      if let bytes = version.bytes, version.includes(local) { creations[path] = String(utf8: bytes) }
    }
    guard isRival ? version.wins(over: local) : version.includes(local) else {
      // The sender may have passed over this machine's version while it held a third.
      if isRival, version.bytes != local.bytes { announce(local, of: path, from: to) }
      return to
    }

    halfWritten[to].remove(path)
    try machines[to].put(version.bytes, at: path)
    known[to][path] = version
    if !Document.isHistory(path) { note("\(to) gets \(path) \(version.bytes.map { Digest(of: $0) }.brief)") }
    guard isRival else { return to }
    var settled = version
    settled.counts = zip(version.counts, local.counts).map(max)
    announce(settled, of: path, from: to)
    if let lost = local.bytes, lost != version.bytes {
      let tag = ".sync-conflict-20260101-\(100_000 + clock)-MACHINE\(to)"
      let name = path.stem + tag + (path.extension.isEmpty ? "" : "." + path.extension)
      try machines[to].put(lost, at: path.parent.appending(name))
      try scan(to)
    }
    return to
  }

  mutating func note(_ line: String) { log.append(line) }

  private mutating func announce(_ version: Version, of path: TreePath, from machine: Int) {
    known[machine][path] = version
    for other in machines.indices where other != machine { underway.append((other, path, version)) }
  }
}

extension Digest? {
  /// Enough to follow a version through a log.
  var brief: Substring { self?.description.prefix(4) ?? "-" }
}

extension Dictionary {
  mutating func take() -> Self { exchange(&self, with: [:]) }
}
