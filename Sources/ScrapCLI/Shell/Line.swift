/// A command as it was typed at the prompt or in a script.
struct Line {
  let verb: Verb
  private(set) var arguments: Arguments

  /// Returns `nil` for a blank line or a comment.
  init?(_ text: String, in program: Program) throws {
    var words: [Word] = Word.split(text)
    guard let first = words.first, first.isQuoted || first.text.utf8.first != UInt8(ascii: "#") else { return nil }
    let name: String = program.takeOperand(from: &words) ?? first.text
    verb = try program.verb(named: ["exit": "quit", "?": "help"][name] ?? name)
    arguments = try Arguments(words, for: verb, extra: [.json, .help], isLine: true)
  }

  /// Whether a line that cannot be read was probably meant to be followed by text.
  static func seemsToWantText(_ text: String, in program: Program) -> Bool {
    let meant: String? = Word.split(text).first.flatMap {
      UsageError.nearest(to: $0.text, among: program.verbs.map(\.name))
    }
    return program.verbs.first { $0.name == meant }?.operands.first?.alternative != nil
  }

  /// Takes the lines that follow as the text of a command that wants them, until `next` returns `nil`.
  mutating func gatherText(announce: () -> Void = {}, _ next: () throws -> String?) rethrows {
    guard arguments.wantsText(for: verb) else { return }
    announce()
    var lines: [String] = []
    while let line = try next() { lines.append(line) }
    arguments.body = lines.joined(separator: "\n")
  }
}
