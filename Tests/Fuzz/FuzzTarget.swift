@_exported import ScrapFiles
@_exported import TestSupport

/// A parser, with inputs that it accepts and the laws that it keeps whatever it is given.
struct FuzzTarget: Sendable, CustomStringConvertible {
  /// A law that an input broke.
  struct Violation: Error { let law: String }

  static let all = storage + text + imports

  let description: String
  let seeds: @Sendable () throws -> [Bytes]
  private let body: @Sendable (Bytes) throws -> Void

  init(
    _ name: String, seeds: @escaping @Sendable () throws -> [Bytes], body: @escaping @Sendable (Bytes) throws -> Void
  ) {
    (description, self.seeds, self.body) = (name, seeds, body)
  }

  /// A target whose seeds are text, each made of the fields that `fields(_:)` takes apart again.
  init(_ name: String, texts: [String]..., body: @escaping @Sendable (Bytes) throws -> Void) {
    self.init(name, seeds: { texts.map { Bytes($0.joined(separator: "\u{1E}").utf8) } }, body: body)
  }

  /// Returns whether the input was accepted. Any error but a worded refusal is a finding.
  @discardableResult
  func run(_ input: Bytes) throws -> Bool { try isAccepted { try body(input) } }

  static let options = {
    var options = FileOptions()
    (options.threadCount, options.limits.textSize) = (1, 1 << 20)
    return options
  }()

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
  /// Exactly `count` parts of an input, split at the record separator.
  func fields(_ count: Int) -> [Bytes] {
    let parts = split(separator: 0x1E, maxSplits: count - 1, omittingEmptySubsequences: false).map(Bytes.init)
    return parts + [Bytes](repeating: [], count: count - parts.count)
  }
}
