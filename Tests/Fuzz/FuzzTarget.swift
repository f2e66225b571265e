@_exported import ScrapDocument
@_exported import ScrapFiles
@_exported import TestSupport

/// A parser, with inputs that it accepts and the laws that it keeps whatever it is given.
struct FuzzTarget: Sendable, CustomStringConvertible {
  /// A law that an input broke.
  struct Violation: Error { let law: String }

  typealias Body = @Sendable (Bytes) throws -> Void

  static let all = [storage, history, merges, notes, reading, servers, imports].flatMap(\.self)

  let description: String
  let seeds: @Sendable () throws -> [Bytes]
  private let body: Body

  init(
    _ name: String, seeds: @escaping @Sendable () throws -> [Bytes], body: @escaping Body
  ) {
    (description, self.seeds, self.body) = (name, seeds, body)
  }

  /// A target whose seeds are text, each made of the fields that `fields(_:)` takes apart again.
  init(_ name: String, texts: [String]..., body: @escaping Body) {
    self.init(name, seeds: { texts.map { Bytes($0.joined(separator: "\u{1E}").utf8) } }, body: body)
  }

  /// A target that does one of several things with a text, as the input's first byte picks.
  init(_ name: String, texts: [[String]], cases: [Body]) {
    let seeds = texts.flatMap { text in cases.indices.map { [UInt8($0)] + Bytes(text.joined(separator: "\u{1E}").utf8) }
    }
    self.init(name, seeds: { seeds }, body: { try cases[Int($0.first ?? 0) % cases.count](Bytes($0.dropFirst())) })
  }

  /// Returns whether the input was accepted. Any error but a worded refusal is a finding.
  @discardableResult
  func run(_ input: Bytes) throws -> Bool { try isAccepted { try body(input) } }

  static let options = {
    var options = FileOptions()
    (options.threadCount, options.limits.textSize) = (1, 1 << 20)
    return options
  }()

  static let documentOptions = {
    var settings = Document.Options()
    settings.files = options
    return settings
  }()

  static func document(of files: FileTree) throws -> Document {
    try Document(inMemory: files, manifest: Manifest(title: "Doc", type: "notebook"), options: documentOptions)
  }

  /// Runs `body` on the path of a file that holds an input, in a folder of its own.
  static func withFile(_ name: String, holding input: Bytes, _ body: (Scratch) throws -> Void) throws {
    let scratch = try Scratch(prefersMemory: true)
    try Disk.makeFolders(Disk.split(scratch[name]).folder)
    try OpenFile(creating: scratch[name]).write(FileContent(input))
    try withExtendedLifetime(scratch, body)
  }
}

@discardableResult
func isAccepted(_ body: () throws -> Any) throws -> Bool {
  do { _ = try body() } catch is ScrapError { return false }
  return true
}

func check(_ holds: Bool, _ law: String) throws {
  if !holds { throw FuzzTarget.Violation(law: law) }
}

extension [UInt8] {
  func holds(_ text: String) -> Bool { firstOffset(of: Bytes(text.utf8)) != nil }

  /// Exactly `count` parts of an input, split at the record separator.
  func fields(_ count: Int) -> [Bytes] {
    let parts = split(separator: 0x1E, maxSplits: count - 1, omittingEmptySubsequences: false).map(Bytes.init)
    return parts + [Bytes](repeating: [], count: count - parts.count)
  }
}
