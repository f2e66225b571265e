extension Date {
  /// The date on the clocks of a zone such as "Europe/Budapest", as `localTime` spells it, or `nil` for an unknown zone.
  func localTime(in zone: String) -> String? {
    if let offset = TimeZone(identifier: zone)?.secondsFromGMT(for: self) {
      return String(addingTimeInterval(Double(offset)).iso8601.prefix(16)).replacingBytes("T", with: " ")
    }
    // Foundation's essentials know no named zone, and the C library knows one for each process. It takes any name that
    // it lacks for UTC.
    let rules: String = "/usr/share/zoneinfo/" + zone
    guard zone.utf8.allSatisfy({ $0.isLetter || $0.isDigit || $0.isOne(of: "/_+-") }),
      (try? FileContent(contentsOf: rules).prefix(4)) == Bytes("TZif".utf8)
    else { return nil }
    var date = Subprocess("env", ["TZ=:" + rules, "LC_ALL=C", "date", "-d", "@\(unixSeconds)", "+%F %R"])
    date.input = .null
    date.output = .captured(limit: 64)
    date.errors = .null
    guard let outcome = try? date.run(), outcome.status == 0 else { return nil }
    return String(utf8: outcome.output).trimmed.nonEmpty
  }
}
