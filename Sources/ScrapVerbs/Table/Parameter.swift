/// What a parameter's value stands for, which tells completion what to offer.
package enum Subject: Equatable, Sendable {
  case note, tag, folder, attachment, verb, query, moment, other
  /// A path on this machine, which may lie outside the document.
  case file
  case choice([String])
}

/// All that the table says about a parameter. A handler reads its value through the subclass, ``Parameter``.
///
/// It is a class so that one name, such as `.note`, serves both in a verb's list and as a typed key. Neither class has
/// mutable state.
package class AnyParameter: @unchecked Sendable {
  /// Where a parameter stands among a command's words.
  package enum Place: Equatable, Sendable {
    case option
    /// One word.
    case word
    /// All the remaining words, as a list or as one text.
    case rest
    /// No word: it is the text that follows a command.
    case body
  }

  /// How words and help call it, such as "NOTE" or "--dry-run". No two parameters of a verb share it.
  package let name: String
  package let place: Place
  package let kind: ValueKind
  package let subject: Subject
  package let summary: String
  package let isRequired: Bool
  package let short: String?
  /// What help calls the value, or `nil` for a flag.
  package let valueName: String?
  /// The numbers that it takes, if it takes a number.
  package let range: ClosedRange<Int>
  /// Whether "-" stands for the text that follows the command.
  package let readsBody: Bool
  /// An option that gives the text instead. With neither of the two, the text is read as for "-".
  package let alternative: AnyParameter?
  /// Whether it only changes how a terminal shows the result. JSON has no key for it then.
  package let isForDisplay: Bool
  private let ownKey: String?

  fileprivate init(
    name: String, key: String?, place: Place, kind: ValueKind, subject: Subject, summary: String, isRequired: Bool,
    short: String? = nil, valueName: String?, range: ClosedRange<Int>, readsBody: Bool = false,
    alternative: AnyParameter? = nil, isForDisplay: Bool = false
  ) {
    self.name = name
    self.ownKey = key
    self.place = place
    self.kind = kind
    self.subject = subject
    self.summary = summary
    self.isRequired = isRequired
    self.short = short
    self.valueName = valueName
    self.range = range
    self.readsBody = readsBody
    self.alternative = alternative
    self.isForDisplay = isForDisplay
  }

  /// Its key in a JSON object, such as "note" or "dryRun".
  package var key: String {
    if let ownKey { return ownKey }
    let words: [Substring] = name.lowercased().split(separator: "-")
    return words.prefix(1).joined() + words.dropFirst().map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
  }
}

/// A parameter whose value a handler reads as a `Value`. An operand is required unless that is an optional.
///
/// ```swift
/// extension AnyParameter {
///   static let reverse = Parameter<Bool>(option: "--reverse", summary: "Reverse the order.")
/// }
/// if input[.reverse] { notes.reverse() }
/// ```
package final class Parameter<Value: ParameterValue>: AnyParameter, @unchecked Sendable {
  package init(
    _ name: String, _ place: Place = .word, _ subject: Subject = .other, key: String? = nil,
    range: ClosedRange<Int> = 1...Int.max, readsBody: Bool = false, unless alternative: AnyParameter? = nil,
    summary: String
  ) {
    super.init(
      name: name, key: key, place: place, kind: Value.kind, subject: subject, summary: summary,
      isRequired: !Value.isOptional, valueName: name, range: range, readsBody: readsBody, alternative: alternative)
  }

  package init(
    option name: String, short: String? = nil, value: String? = nil, _ subject: Subject = .other,
    range: ClosedRange<Int> = 1...Int.max, isForDisplay: Bool = false, summary: String
  ) {
    super.init(
      name: name, key: nil, place: .option, kind: Value.kind, subject: subject, summary: summary, isRequired: false,
      short: short, valueName: value, range: range, isForDisplay: isForDisplay)
  }
}
