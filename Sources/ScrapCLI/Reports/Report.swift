/// What a verb has to say. It is shown only once the verb's steps are on disk and the lock is released.
struct Report {
  private(set) var lines: (Terminal) throws -> [StyledText]
  private(set) var json: () throws -> any Encodable
  /// Exact bytes to print in place of the lines, except on a terminal, where they could be control codes.
  var content: FileContent?
  /// Remarks for standard error.
  var notices: [String] = []
  /// Makes the command fail after its report has been shown.
  var failure: (any Error)?
  /// The steps that the report tells of.
  var steps: Set<Step.ID> = []
  /// Whether the command has changed the document, or would have if there had been anything to change.
  var isOfWrite: Bool = false

  init(json: @autoclosure @escaping () throws -> some Encodable, lines: @escaping (Terminal) throws -> [StyledText]) {
    (self.json, self.lines) = ({ try json() }, lines)
  }

  init(_ lines: StyledText..., json: some Encodable) { self.init(json: json) { _ in lines } }

  /// A table that fits the terminal, or a remark that there is nothing to list.
  init(
    _ columns: [Table.Column], rows: @autoclosure @escaping () -> [[StyledText]],
    json: @autoclosure @escaping () -> some Encodable
  ) {
    self.init(json: json()) { Table(columns, rows: rows()).lines(width: $0.isInteractive ? $0.columns : nil) }
  }

  /// The same report with more lines, and with more keys if its JSON is an object of fields.
  func adding(lines more: [StyledText] = [], fields: Fields = [:]) -> Report {
    var report: Report = self
    report.lines = { try lines($0) + more }
    report.json = { try (json() as? Fields).map { $0 + fields } ?? json() }
    return report
  }

  /// The same report, with a remark if `condition` holds.
  func noting(_ notice: String, if condition: Bool = true) -> Report {
    var report: Report = self
    if condition { report.notices.append(notice) }
    return report
  }
}

/// A JSON object whose keys are listed where it is made. A `nil` value is written as null.
struct Fields: Encodable, ExpressibleByDictionaryLiteral {
  private struct Name: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }
    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  private var pairs: [(String, (any Encodable)?)]

  init(dictionaryLiteral pairs: (String, (any Encodable)?)...) { self.pairs = pairs }

  func removing(_ names: [String]) -> Fields {
    var rest: Fields = self
    rest.pairs.removeAll { names.contains($0.0) }
    return rest
  }

  /// The keys of both. Where both have one, that of `right` counts.
  static func + (left: Fields, right: Fields) -> Fields {
    var sum: Fields = left.removing(right.pairs.map(\.0))
    sum.pairs += right.pairs
    return sum
  }

  func encode(to encoder: any Encoder) throws {
    var container: KeyedEncodingContainer<Name> = encoder.container(keyedBy: Name.self)
    for (name, value) in pairs {
      if let value {
        try container.encode(value, forKey: Name(stringValue: name))
      } else {
        try container.encodeNil(forKey: Name(stringValue: name))
      }
    }
  }
}

extension Int {
  /// The number with a noun, such as "1 note" or "3 notes".
  func counting(_ noun: String, _ plural: String? = nil) -> String {
    "\(self) \(self == 1 ? noun : plural ?? noun + "s")"
  }

  /// The number as a size, such as "312 B" or "4.2 MB".
  var asSize: String {
    guard self >= 1000 else { return "\(self) B" }
    var (tenths, units): (Int, ArraySlice<String>) = (self / 100, ["kB", "MB", "GB", "TB"])
    while tenths >= 10_000 && units.count > 1 { (tenths, units) = (tenths / 1000, units.dropFirst()) }
    return "\(tenths / 10).\(tenths % 10) \(units[units.startIndex])"
  }
}

extension Date {
  /// The time to the second, as JSON gives it.
  var wholeSeconds: Date { Date(unixSeconds: unixSeconds) }

  /// The local time for today, and the day otherwise.
  var brief: String {
    let (time, today): (String, Substring) = (localTime, Date().localTime.prefix(10))
    return String(time.hasPrefix(today) ? time.suffix(5) : time.prefix(10))
  }
}
