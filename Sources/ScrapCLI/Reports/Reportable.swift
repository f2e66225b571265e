/// A result that the command line can show.
protocol Reportable: VerbResult {
  func report(_ request: Request) throws -> Report
}

/// What was asked, as far as the look of a result depends on it.
struct Request {
  let program: Program
  let input: Input
  let limits: Limits
}

extension Report {
  init(_ result: any VerbResult, for request: Request) throws {
    guard let reportable = result as? any Reportable else {
      // A verb is usable before its result has words of its own.
      let text = String(utf8: try JSON.encode(result, pretty: true))
      self.init(json: Fields(result)) { _ in StyledText.lines(of: text) }
      return
    }
    self = try reportable.report(request)
  }
}
