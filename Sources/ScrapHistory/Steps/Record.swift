/// One line of a history file. A line of a kind that this release does not know has none of the three.
package struct Record: Codable, Sendable {
  private var stored: StoredStep?
  package var mark: Mark?
  package var tombstone: Tombstone?

  private enum CodingKeys: String, CodingKey {
    case stored = "step"
    case mark, tombstone
  }

  package init(_ step: Step) { stored = StoredStep(step) }
  package init(_ mark: Mark) { self.mark = mark }
  package init(_ tombstone: Tombstone) { self.tombstone = tombstone }

  package var step: Step? { stored?.step }
}

/// A name for a place in history.
package struct Mark: Codable, Hashable, Sendable {
  package let name: String
  package let time: Date
  private let number: Int
  private let step: Step.ID?
  /// The steps that no other followed at the time, if there were several.
  package let parents: [Step.ID]?

  package init(name: String, time: Date, position: Position, parents: [Step.ID]) {
    self.name = name
    self.time = time
    number = position.number
    step = position == .start ? nil : position.id
    self.parents = parents.count > 1 ? parents : nil
  }

  package var position: Position { step.map { Position(number: number, id: $0) } ?? .start }
}

/// A step as the format spells it.
private struct StoredStep: Codable {
  let id: Step.ID
  let number: Int
  let parents: [Step.ID]
  let kind: String
  let name: String
  let time: Date
  let by: String?
  let target: Step.ID?
  let merged: [Step.ID]?
  let presumed: Bool?
  let copy: Digest?
  let run: Step.Run?
  let changes: [FileChange]

  init(_ step: Step) {
    id = step.id
    number = step.number
    parents = step.parents
    kind = step.kind.description
    name = step.name
    time = step.time
    by = step.by
    target = step.target
    merged = step.merged.isEmpty ? nil : step.merged
    changes = step.changes
    presumed = step.isPresumed ? true : nil
    copy = step.copy
    run = step.run
  }

  var step: Step {
    var step = Step(
      id: id, number: number, parents: parents, kind: .init(kind), name: name, time: time, changes: changes)
    step.by = by
    step.target = target
    step.merged = merged ?? []
    step.isPresumed = presumed ?? false
    step.copy = copy
    step.run = run
    return step
  }
}

extension Step: Codable {
  private enum CodingKeys: String, CodingKey { case label, paths, isFromElsewhere }

  /// Decodes a step that ``encode(to:)`` wrote.
  public init(from decoder: any Decoder) throws {
    self = try StoredStep(from: decoder).step
    let keys: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    label = try keys.decode(String.self, forKey: .label)
    isFromElsewhere = try keys.decode(Bool.self, forKey: .isFromElsewhere)
  }

  /// Encodes the step with the keys that history stores, and its `label`, `paths` and `isFromElsewhere`.
  public func encode(to encoder: any Encoder) throws {
    try StoredStep(self).encode(to: encoder)
    var keys: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
    try keys.encode(label, forKey: .label)
    try keys.encode(paths, forKey: .paths)
    try keys.encode(isFromElsewhere, forKey: .isFromElsewhere)
  }
}

extension Step.ID: Codable {
  /// Decodes an id from its digits.
  public init(from decoder: any Decoder) throws {
    self.init(try String(from: decoder))
    guard Bytes(hex: description)?.count == 16 else {
      throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: "not a step's id"))
    }
  }

  /// Encodes the id as its digits.
  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension FileChange: Codable {
  /// A kept file has a key of its own, so that a reader that does not know of them sees no change.
  private enum CodingKeys: String, CodingKey { case before, after, kept, source, joins, reverts }

  package init(from decoder: any Decoder) throws {
    let keys: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    let kept: FileVersion? = try keys.decodeIfPresent(FileVersion.self, forKey: .kept)
    before = try kept ?? keys.decodeIfPresent(FileVersion.self, forKey: .before)
    after = try kept ?? keys.decodeIfPresent(FileVersion.self, forKey: .after)
    source = try keys.decodeIfPresent(ID.self, forKey: .source)
    joins = try keys.decodeIfPresent([ID].self, forKey: .joins) ?? []
    reverts = try keys.decodeIfPresent([Step.ID].self, forKey: .reverts) ?? []
  }

  package func encode(to encoder: any Encoder) throws {
    var keys: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
    if isKept {
      try keys.encode(after, forKey: .kept)
    } else {
      try keys.encodeIfPresent(before, forKey: .before)
      try keys.encodeIfPresent(after, forKey: .after)
    }
    try keys.encodeIfPresent(source, forKey: .source)
    if !joins.isEmpty { try keys.encode(joins, forKey: .joins) }
    if !reverts.isEmpty { try keys.encode(reverts, forKey: .reverts) }
  }
}

extension FileVersion: Codable {
  private enum CodingKeys: String, CodingKey { case path, type, sha256, size, target, permissions, modified }

  package init(from decoder: any Decoder) throws {
    let keys: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    path = try keys.decode(TreePath.self, forKey: .path)
    permissions = try keys.decodeIfPresent(UInt16.self, forKey: .permissions).map { $0 & 0o777 }
    modified = try keys.decodeIfPresent(Date.self, forKey: .modified)
    switch try keys.decode(String.self, forKey: .type) {
    case "file":
      value = .file(try keys.decode(Digest.self, forKey: .sha256))
      size = Int(clamping: try keys.decode(UInt64.self, forKey: .size))
    case "link": value = .link(try keys.decode(String.self, forKey: .target))
    case "folder": value = nil
    default: throw DecodingError.dataCorruptedError(forKey: .type, in: keys, debugDescription: "not a type of entry")
    }
  }

  package func encode(to encoder: any Encoder) throws {
    var keys: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
    try keys.encode(path, forKey: .path)
    try keys.encodeIfPresent(permissions, forKey: .permissions)
    try keys.encodeIfPresent(modified, forKey: .modified)
    switch value {
    case .file(let digest):
      try keys.encode("file", forKey: .type)
      try keys.encode(digest, forKey: .sha256)
      try keys.encode(size, forKey: .size)
    case .link(let target):
      try keys.encode("link", forKey: .type)
      try keys.encode(target, forKey: .target)
    case nil:
      try keys.encode("folder", forKey: .type)
    }
  }
}
