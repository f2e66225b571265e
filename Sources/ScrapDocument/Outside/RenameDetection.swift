/// Tells a file that another program renamed from one that it deleted and one that it created.
enum RenameDetection {
  /// Comparing texts pair by pair is skipped beyond this many pairs.
  private static let mostComparisons: Int = 10_000

  /// Joins each deletion to a creation with the same content or, failing that, with most of its lines.
  static func pair(_ found: [FileEdit]) throws -> [FileEdit] {
    let edits: [FileEdit] = try splittingDisplaced(found)
    var result: [FileEdit] = edits.filter { $0.before != nil && $0.after != nil }
    var deleted: [FileVersion.Value?: [PlacedEntry]] = [:]
    for file in edits.filter({ $0.after == nil }).compactMap(\.before).sorted(by: { $0.path > $1.path }) {
      deleted[try FileVersion(file).value, default: []].append(file)
    }
    var created: [PlacedEntry] = []
    for file in edits.filter({ $0.before == nil }).compactMap(\.after).sorted(by: { $0.path < $1.path }) {
      // A sync tool's conflict copy is the other file's rival, not its new name.
      if ConflictCopy.original(of: file.path) == nil, let old = deleted[try FileVersion(file).value]?.popLast() {
        result.append(FileEdit(before: old, after: file))
      } else {
        created.append(file)
      }
    }

    var remaining: [PlacedEntry] = deleted.values.joined().sorted { $0.path < $1.path }
    let compares: Bool = !remaining.isEmpty && remaining.count * created.count <= mostComparisons
    var profiles: [LineProfile?] = remaining.map { compares && !created.isEmpty ? profile($0) : nil }
    for file in created {
      let own: LineProfile? = compares && ConflictCopy.original(of: file.path) == nil ? profile(file) : nil
      let scores: [Double] = own.map { own in profiles.map { $0?.likeness(to: own) ?? 0 } } ?? []
      guard let best = scores.max(), best > 0.5, let index = scores.firstIndex(of: best) else {
        result.append(FileEdit(before: nil, after: file))
        continue
      }
      profiles.remove(at: index)
      result.append(FileEdit(before: remaining.remove(at: index), after: file))
    }
    return (result + remaining.map { FileEdit(before: $0, after: nil) }).sorted { $0.path < $1.path }
  }

  /// Where a file's content has turned up at another path and something unlike it has its name, the file has moved
  /// and a new one was made. That is read as a deletion and a creation, to be paired like any others.
  private static func splittingDisplaced(_ edits: [FileEdit]) throws -> [FileEdit] {
    var arrivals: [FileVersion.Value?: Int] = [:]
    for file in edits.compactMap(\.after) where file.entry.content?.size != 0 && !file.path.isSideCopy {
      arrivals[try FileVersion(file).value, default: 0] += 1
    }
    return try edits.flatMap { edit -> [FileEdit] in
      guard let before = edit.before, let after = edit.after, try arrivals[FileVersion(before).value] == 1,
        profile(before).flatMap({ profile(after)?.likeness(to: $0) }) ?? 0 == 0
      else { return [edit] }
      return [FileEdit(before: before, after: nil), FileEdit(before: nil, after: after)]
    }
  }

  private static func profile(_ file: PlacedEntry) -> LineProfile? { (try? file.text()).map(LineProfile.init) }
}
