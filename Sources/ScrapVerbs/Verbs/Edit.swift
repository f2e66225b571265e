/// A command that a verb puts together on the spot.
struct Edit: Command {
  let name: String
  let body: (inout FileTree) throws -> Void

  init(_ name: String, _ body: @escaping (inout FileTree) throws -> Void) {
    self.name = name
    self.body = body
  }

  func perform(on files: inout FileTree) throws { try body(&files) }
}
