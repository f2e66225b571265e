// How steps and their changes are read from the index.
extension Database.Row {
  static let stepColumns: String = """
    s.number, s.id, s.kind, s.name, s.time, s.target, s.parents, s.merged, s.is_from_elsewhere, s.is_presumed, s.copy,
    s.merge_number, s.merge_id, s.run, s.author
    """
  static let sideColumns: String = "v.side, v.path, v.value, v.size, v.permissions, v.modified, v.links"

  var kind: Step.Kind { Step.Kind(text("kind")) }
  var target: Step.ID? { isNull("target") ? nil : id("target") }
  var run: Step.Run? { isNull("run") ? nil : Step.Run(description: text("run")) }

  /// Reads ``stepColumns``: a step without its changes.
  var step: Step {
    var step = Step(
      id: id("id"), number: int("number"), parents: ids("parents"), kind: kind, name: text("name"),
      time: date("time") ?? .distantPast, changes: [])
    step.target = target
    step.merged = ids("merged")
    step.isFromElsewhere = bool("is_from_elsewhere")
    step.isPresumed = bool("is_presumed")
    step.copy = Digest(buffer: buffer("copy"))
    step.mergedBy = isNull("merge_id") ? nil : Position(number: int("merge_number"), id: id("merge_id"))
    step.run = run
    step.by = isNull("author") ? nil : text("author")
    return step
  }

  /// Reads ``sideColumns``: one side of a change.
  func readSide(into change: inout FileChange) throws {
    if bool("side") { change.after = try version() } else { change.before = try version() }
    guard !isNull("links") else { return }
    guard let links = try? JSON.decode(FileChange.self, from: bytes("links"), file: "") else {
      throw CacheError.nonsense
    }
    change.source = links.source
    change.joins = links.joins
    change.reverts = links.reverts
  }
}
