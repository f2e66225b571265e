/// What a verb has to say. It is shown only once the verb's steps are on disk and the lock is released.
struct Report {
  let lines: (Terminal) throws -> Generated<StyledText>
  private(set) var json: () throws -> any Encodable
  /// Exact bytes to print in place of the lines, except on a terminal, where they could be control codes.
  var content: FileContent?
  /// What to warn of before the report, unless that has been done already.
  var warnings: [String] = []
  /// Remarks for standard error.
  var notices: [String] = []
  /// Makes the command fail after its report has been shown.
  var failure: (any Error)?
  /// The ids of the steps that the report tells of.
  var steps: Set<String> = []
  /// Whether the command has changed the document, or would have if there had been anything to change.
  var isOfWrite: Bool = false
  /// Whether the command has printed its results as it went.
  var isPrinted: Bool = false
  /// Whether it goes to standard error, because standard output has carried an archive.
  var isAside: Bool = false

  init(json: @autoclosure @escaping () throws -> some Encodable, lines: @escaping (Terminal) throws -> [StyledText]) {
    self.json = { try json() }
    self.lines = { Generated(try lines($0)) }
  }

  /// A table of any length.
  init(json: some Encodable, rows: Generated<[StyledText]>, columns: @escaping (Terminal) -> [Table.Column]) {
    self.json = { json }
    lines = { Table.lines(columns($0), rows: rows, width: $0.isInteractive ? $0.columns : nil) }
  }

  init(_ lines: StyledText..., json: some Encodable) { self.init(json: json) { _ in lines } }

  /// A table that fits the terminal, or a remark that there is nothing to list.
  init(
    _ columns: [Table.Column], rows: @autoclosure @escaping () -> [[StyledText]],
    json: @autoclosure @escaping () -> some Encodable
  ) {
    self.init(json: json()) { Table(columns, rows: rows()).lines(width: $0.isInteractive ? $0.columns : nil) }
  }

  /// The same report with more keys if its JSON is an object of fields.
  func adding(_ fields: Fields) -> Report {
    var report: Report = self
    report.json = { try (json() as? Fields).map { $0 + fields } ?? json() }
    return report
  }

  /// The same report, on standard error if `condition` holds.
  func aside(if condition: Bool) -> Report {
    var report: Report = self
    report.isAside = condition
    return report
  }

  /// The same report, with a remark if `condition` holds.
  func noting(_ notice: String, if condition: Bool = true) -> Report { noting(condition ? [notice] : []) }

  func noting(_ notices: [String]) -> Report {
    var report: Report = self
    report.notices += notices
    return report
  }
}
