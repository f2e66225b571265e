// The wording of errors about web pages.
extension ScrapError {
  static func notAWebAddress(_ url: String) -> ScrapError {
    ScrapError(.invalid, "cannot fetch \(url): only http:// and https:// addresses can be fetched")
  }

  static func notInstalled(_ program: String, toFetch url: String) -> ScrapError {
    ScrapError(.notFound, "cannot fetch \(url): \(program) is not installed", hint: "install \(program) and try again")
  }

  /// A server that turns `curl` away gives `unsupported`, since it may still let a browser in.
  static func cannotFetch(_ url: String, status: Int) -> ScrapError {
    let (code, cause): (Code, String) =
      switch status {
      case 404, 410: (.notFound, "there is no such page")
      case 401, 403: (.unsupported, "the server refuses to show the page")
      case 429: (.unsupported, "the server has had too many requests")
      case 500...: (.system, "the server has a fault")
      default: (.system, "the server did not send the page")
      }
    return ScrapError(code, "cannot fetch \(url): \(cause) (HTTP \(status))")
  }

  static func cannotFetch(_ url: String, outcome: Subprocess.Outcome, timeLimit: Duration) -> ScrapError {
    // The statuses are those under EXIT CODES in curl's manual.
    let cause: String =
      switch outcome.status {
      case _ where outcome.isTimedOut: "there was no answer within \(timeLimit.components.seconds) seconds"
      case _ where outcome.isTruncated: "the server's headers are too long"
      case 1 where !outcome.output.isEmpty: "it redirects to an address that is not http or https"
      case 0, 1, 8: "the server's answer is not HTTP"
      case 3: "the address is not valid"
      case 5: "the proxy's name was not found"
      case 6: "the server's name was not found (is this machine online?)"
      case 7: "the server could not be reached"
      case 18, 52, 55, 56: "the server broke off the connection"
      case 35: "no secure connection could be made"
      case 47: "it redirects more than \(Curl.redirectLimit) times"
      case 60: "the server's certificate cannot be trusted"
      default: String(utf8: outcome.errors).singleSpaced.nonEmpty ?? "curl was stopped"
      }
    return ScrapError(.system, "cannot fetch \(url): \(cause)")
  }

  static func noScreenshot(_ url: String, outcome: Subprocess.Outcome, timeLimit: Duration) -> ScrapError {
    let cause: String =
      outcome.isTimedOut
      ? "the browser took more than \(timeLimit.components.seconds) seconds"
      : "the browser ended without one (status \(outcome.status))"
    return ScrapError(.system, "cannot take a screenshot of \(url): \(cause)")
  }
}
