/// One entry of a document's history: what a command, an undo, a redo or another program did to the files.
public struct Step: Identifiable, Hashable, Sendable {
  /// A step's permanent name, the same in every copy of the document.
  public struct ID: Hashable, Sendable, CustomStringConvertible {
    /// The id as 32 hexadecimal digits.
    public let description: String

    package init(_ description: String) { self.description = description }

    /// Stands in for chance in tests, since ids decide the order of steps that share a number.
    package protocol Source: Sendable {
      func nextBytes() -> Bytes
    }

    @TaskLocal package static var source: (any Source)?

    package static func random() -> ID { ID(source.map { String(hex: $0.nextBytes()) } ?? .random(byteCount: 16)) }
  }

  /// How a step came about. Later releases may add kinds.
  public struct Kind: Hashable, Sendable, CustomStringConvertible {
    /// The kind's name, as it is stored.
    public let description: String

    package init(_ description: String) { self.description = description }

    /// A command, which can be undone.
    public static let command: Kind = Kind("command")
    /// The undoing of a command.
    public static let undo: Kind = Kind("undo")
    /// The redoing of a command.
    public static let redo: Kind = Kind("redo")
    /// An edit by another program. Undo leaves it alone, and it can be reverted.
    public static let outside: Kind = Kind("outside")
  }

  /// The step's permanent name.
  public let id: ID
  /// How the step came about.
  public let kind: Kind
  /// What the step did. An undo or a redo has the name of its command.
  public package(set) var name: String
  /// When the step was made, by the clock of the machine that made it.
  public let time: Date
  /// Who made the step, if it names anybody: a person or a program, by a name of their own choosing.
  public package(set) var by: String?
  /// The command that an undo or a redo is about, or the step that a revert took back.
  public package(set) var target: ID?
  /// What people call the step: its number, with a suffix where two steps share one.
  public package(set) var label: String
  /// Whether the step arrived from another copy of the document while this machine knew the document.
  public package(set) var isFromElsewhere: Bool = false

  /// The format's bound on ``number``, which every JSON reader can hold exactly.
  package static let highestNumber: Int = 1 << 48

  /// One above the highest number that the step's maker had seen.
  package let number: Int
  package let parents: [ID]
  /// The steps that this one brought in from another copy, and whose effect it includes.
  package var merged: [ID] = []
  /// Whether this outside step starts from history's last word on its files, because the machine had never seen them.
  package var isPresumed: Bool = false
  /// For an outside step that a merge made on behalf of another copy, the digest of where that copy was.
  package var copy: Digest?
  /// The run of commands that this one is undone with. An undo or a redo has its command's.
  package var run: Run?
  /// The merge through which the step came to this copy, if it did. This is not stored.
  package var mergedBy: Position?
  /// A forgotten change stays as an empty one, so that every change keeps its position.
  package var changes: [FileChange]

  package init(id: ID, number: Int, parents: [ID], kind: Kind, name: String, time: Date, changes: [FileChange]) {
    self.id = id
    self.number = number
    self.parents = parents
    self.kind = kind
    self.name = name
    self.time = time
    self.changes = changes
    label = String(number)
  }

  /// The files that the step touched, with both paths of one that it moved. Folders count only when they are all.
  public var paths: [TreePath] {
    let files: [FileChange] = changes.filter(\.isAboutFile)
    return Set((files.isEmpty ? changes.filter { !$0.isKept } : files).flatMap(\.versions).map(\.path)).sorted()
  }

  /// The command that an undo or a redo is about. Any other step is about itself.
  package var command: ID { kind == .undo || kind == .redo ? target ?? id : id }

  package var position: Position { Position(number: number, id: id) }
}

/// A place in the one order of steps that every copy agrees on: by number, then by id.
package struct Position: Hashable, Comparable, Sendable {
  /// The place before every step.
  package static let start: Position = Position(number: 0, id: Step.ID(""))
  /// The place after every step.
  package static let end: Position = Position(number: .max, id: Step.ID(""))

  package let number: Int
  package let id: Step.ID

  package init(number: Int, id: Step.ID) {
    self.number = number
    self.id = id
  }

  package static func < (left: Position, right: Position) -> Bool {
    (left.number, left.id.description) < (right.number, right.id.description)
  }
}
