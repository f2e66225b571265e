// How steps and their changes are read from the index.
extension Database.Row {
  static let stepColumns: String = """
    s.number, s.id, s.kind, s.name, s.time, s.target, s.parents, s.merged, s.is_from_elsewhere, s.is_presumed, s.copy,
    s.merge_number, s.merge_id, s.run
    """
  static let sideColumns: String = "v.side, v.path, v.value, v.size, v.permissions, v.modified, v.links"

  /// Reads ``stepColumns``: a step without its changes.
  func step(_ column: Int32) -> Step {
    var step = Step(
      id: Step.ID(text(column + 1)), number: int(column), parents: ids(column + 6), kind: Step.Kind(text(column + 2)),
      name: text(column + 3), time: date(column + 4) ?? .distantPast, changes: [])
    step.target = id(column + 5)
    step.merged = ids(column + 7)
    step.isFromElsewhere = bool(column + 8)
    step.isPresumed = bool(column + 9)
    step.copy = Digest(bytes: bytes(column + 10))
    step.mergedBy = isNull(column + 11) ? nil : position(column + 11)
    step.run = run(column + 13)
    return step
  }

  func run(_ column: Int32) -> Step.Run? { isNull(column) ? nil : Step.Run(description: text(column)) }

  /// Reads ``sideColumns``: one side of a change.
  func side(_ column: Int32, into change: inout FileChange) throws {
    if bool(column) { change.after = try version(column + 1) } else { change.before = try version(column + 1) }
    guard !isNull(column + 6) else { return }
    guard let links = try? JSON.decode(FileChange.self, from: bytes(column + 6), file: "") else {
      throw CacheError.nonsense
    }
    change.source = links.source
    change.joins = links.joins
  }
}
