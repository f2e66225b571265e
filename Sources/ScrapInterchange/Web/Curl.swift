/// Fetches by running `curl`: linking a network library would slow the start of every command.
struct Curl {
  static let redirectLimit: Int = 10
  /// Room for the headers of every redirect, which come ahead of the body.
  private static let headerLimit: Int = 512 << 10

  var options: FileOptions
  var timeLimit: Duration = .seconds(20)

  /// Fetches up to `limit` bytes. A failure is returned, so that what is thrown is always an interruption.
  func get(_ url: String, limit: Int) throws -> Result<Response, ScrapError> {
    guard WebAddress.isValid(url) else { return .failure(.notAWebAddress(url)) }
    var process = Subprocess(
      "curl",
      [
        // This one keeps .curlrc from being read, and only works in first place.
        "--disable", "--globoff", "--silent", "--show-error", "--include", "--suppress-connect-headers", "--no-buffer",
        "--proto", "=http,https", "--proto-redir", "=http,https", "--location", "--max-redirs", "\(Self.redirectLimit)",
        // Some sites set a cookie and redirect to themselves. An empty file name keeps cookies for this run alone.
        "--cookie", "", "--compressed", "--user-agent", "Mozilla/5.0 (compatible; Scrap)",
        "--url", url.replacingBytes(" ", with: "%20"),
      ])
    process.input = .null
    process.errors = .captured(limit: 1000)
    process.output = .captured(limit: limit + Self.headerLimit)
    process.timeLimit = timeLimit

    var interruption: (any Error)?
    let outcome: Subprocess.Outcome
    do {
      outcome = try process.run {
        do { try options.report("Fetching", 0, of: 1) } catch {
          interruption = error
          throw error
        }
      }
    } catch let error as ScrapError where interruption == nil {
      return .failure(error.code == .notFound ? .notInstalled("curl", toFetch: url) : error)
    }

    // A page that breaks off has usually given its title by then.
    guard var response = Response(outcome.output, from: url), outcome.status == 0 || !response.body.isEmpty else {
      return .failure(.cannotFetch(url, outcome: outcome, timeLimit: timeLimit))
    }
    guard (200..<300).contains(response.status) else { return .failure(.cannotFetch(url, status: response.status)) }
    response.isWhole = outcome.status == 0 && !outcome.isTruncated && response.body.count <= limit
    return .success(response)
  }
}
