/// What a word stands for, which tells completion what to offer.
enum Subject: Equatable, Sendable {
  case note, tag, folder, attachment, file, verb, query, moment, other
  case choice([String])
}

/// A place for words after a verb.
struct Operand: Sendable {
  enum Count {
    case one, many
    /// All the remaining words, as one name or text.
    case text
  }

  let name: String
  let subject: Subject
  var count: Count = .one
  var isRequired: Bool = true
  /// Whether "-" stands for the text of standard input, or of the lines that follow.
  var readsInput: Bool = false
  /// An option that gives the text instead. With neither of the two, the input is read as for "-".
  var alternative: Option?

  static func one(_ name: String, _ subject: Subject = .other) -> Operand { Operand(name: name, subject: subject) }
  static func many(_ name: String, _ subject: Subject = .other) -> Operand {
    Operand(name: name, subject: subject, count: .many)
  }
  static func text(_ name: String, _ subject: Subject = .other) -> Operand {
    Operand(name: name, subject: subject, count: .text)
  }

  /// A note's name, which needs no quotes.
  static let note: Operand = .text("NOTE", .note)
  static let query: Operand = .many("QUERY", .query)
  static let document: Operand = .one("DOC", .file)

  var optional: Operand { changed { $0.isRequired = false } }
  var orInput: Operand { changed { $0.readsInput = true } }
  func orInput(unless option: Option) -> Operand { optional.orInput.changed { $0.alternative = option } }

  /// Whether its words together are one name or text, rather than a list.
  var isOneName: Bool { count != .many }

  /// Whether options end where it begins in a line. Prose may hold anything, but among names an option is meant as one.
  var isProse: Bool { count == .text && ["TEXT", "TITLE"].contains(name) }

  var synopsis: String {
    (isRequired ? "" : "[") + name + (isOneName || subject == .query ? "" : "…") + (isRequired ? "" : "]")
  }

  private func changed(_ change: (inout Operand) -> Void) -> Operand {
    var operand: Operand = self
    change(&operand)
    return operand
  }
}
