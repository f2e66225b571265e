import CSystem

// Foundation's date formatters load a calendar and the time zone, which takes longer than an edit does.
extension Date {
  /// Seconds since 1970, rounded down and held to the years 1 to 9999.
  package var unixSeconds: Int {
    let seconds: Double = timeIntervalSince1970
    return seconds.isNaN ? 0 : Int(min(max(seconds, -62_135_596_800), 253_402_300_799).rounded(.down))
  }

  package init(unixSeconds: Int) { self.init(timeIntervalSince1970: Double(unixSeconds)) }

  /// The date in UTC, such as "2026-03-09T18:15:11Z", with milliseconds if it has any.
  package var iso8601: String {
    func padded(_ value: Int32, _ width: Int = 2) -> String {
      String(repeating: "0", count: max(0, width - String(value).count)) + String(value)
    }
    let rounded: Date = addingTimeInterval(0.0005)
    var seconds: time_t = rounded.unixSeconds
    var parts: tm = tm()
    let fraction: Double = rounded.timeIntervalSince1970 - Double(seconds)
    let milliseconds: Int32 = (0..<1).contains(fraction) ? Int32(fraction * 1000) : 0
    gmtime_r(&seconds, &parts)
    let day: String = "\(padded(parts.tm_year + 1900, 4))-\(padded(parts.tm_mon + 1))-\(padded(parts.tm_mday))"
    let time: String = "\(padded(parts.tm_hour)):\(padded(parts.tm_min)):\(padded(parts.tm_sec))"
    return "\(day)T\(time)\(milliseconds == 0 ? "" : "." + padded(milliseconds, 3))Z"
  }

  /// Reads "2026-03-09", optionally with a time after "T" or a space, a fraction, and "Z" or an offset.
  ///
  /// Without "Z" or an offset, the time is in UTC, or in the local zone if `isLocal`.
  package init?(iso8601 text: String, isLocal: Bool = false) {
    var rest: Substring.UTF8View = text[...].utf8
    func skip(_ characters: String) -> Bool {
      guard let first = rest.first, characters.utf8.contains(first) else { return false }
      rest.removeFirst()
      return true
    }
    func number(_ width: Int, in range: ClosedRange<Int32>) -> Int32? {
      let digits: Substring.UTF8View = rest.prefix(width).prefix { (48...57).contains($0) }
      guard digits.count == width, let value = Int32(Substring(digits)), range.contains(value) else { return nil }
      rest.removeFirst(width)
      return value
    }

    guard let year = number(4, in: 1...9999), skip("-"), let month = number(2, in: 1...12), skip("-"),
      let day = number(2, in: 1...31)
    else { return nil }
    var parts: tm = tm()
    var fraction: Double = 0
    var offset: Int32?
    parts.tm_year = year - 1900
    parts.tm_mon = month - 1
    parts.tm_mday = day
    parts.tm_isdst = -1
    if skip("Tt ") {
      guard let hour = number(2, in: 0...23), skip(":"), let minute = number(2, in: 0...59),
        let second = skip(":") ? number(2, in: 0...60) : 0
      else { return nil }
      parts.tm_hour = hour
      parts.tm_min = minute
      parts.tm_sec = min(second, 59)
      var scale: Double = skip(".,") ? 0.1 : 0
      while scale > 0, let digit = number(1, in: 0...9) {
        fraction = fraction + Double(digit) * scale
        scale = scale / 10
      }
      _ = skip(" ")
      let sign: Int32 = rest.first == UInt8(ascii: "-") ? -1 : 1
      if skip("Zz") {
        offset = 0
      } else if skip("+-") {
        guard let hours = number(2, in: 0...23) else { return nil }
        _ = skip(":")
        offset = sign * (hours * 3600 + (number(2, in: 0...59) ?? 0) * 60)
      }
    }
    let seconds: time_t = offset == nil && isLocal ? mktime(&parts) : timegm(&parts) - time_t(offset ?? 0)
    guard rest.isEmpty, parts.tm_mday == day else { return nil }
    self.init(timeIntervalSince1970: Double(seconds) + fraction)
  }
}

extension Date {
  /// The date on this machine's clock, to the minute, such as "2026-03-09 19:15".
  package var localTime: String {
    var seconds: time_t = unixSeconds
    var parts: tm = tm()
    localtime_r(&seconds, &parts)
    let shifted = Bytes(Date(unixSeconds: seconds + parts.tm_gmtoff).iso8601.utf8)
    return String(utf8: shifted[..<10] + [UInt8(ascii: " ")] + shifted[11..<16])
  }
}
