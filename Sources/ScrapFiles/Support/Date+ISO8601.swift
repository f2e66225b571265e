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
    let rounded: Date = addingTimeInterval(0.0005)
    var seconds: time_t = rounded.unixSeconds
    var parts: tm = tm()
    let fraction: Double = rounded.timeIntervalSince1970 - Double(seconds)
    let milliseconds: Int32 = (0..<1).contains(fraction) ? Int32(fraction * 1000) : 0
    gmtime_r(&seconds, &parts)
    let second: String = Self.padded(parts.tm_sec) + (milliseconds == 0 ? "" : "." + Self.padded(milliseconds, 3))
    return Self.day(of: parts) + "T" + Self.clock(of: parts) + ":" + second + "Z"
  }

  /// Reads "2026-03-09", optionally with a time after "T" or a space, a fraction, and "Z" or an offset.
  ///
  /// Without "Z" or an offset, the time is in UTC, or in the local zone if `isLocal`.
  package init?(iso8601 text: String, isLocal: Bool = false) {
    var rest = ArraySlice(text.utf8)
    func skip(_ characters: StaticString) -> Bool {
      guard rest.first?.isOne(of: characters) == true else { return false }
      rest.removeFirst()
      return true
    }
    func number(_ width: Int, in range: ClosedRange<Int32>) -> Int32? {
      guard rest.count >= width, rest.prefix(width).allSatisfy(\.isDigit),
        case let value = rest.prefix(width).reduce(0, { 10 * $0 + Int32($1 - 48) }), range.contains(value)
      else { return nil }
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
    let parts: tm = localParts
    return Self.day(of: parts) + " " + Self.clock(of: parts)
  }

  /// The two halves of ``localTime``.
  package var localDay: String { Self.day(of: localParts) }
  package var localClock: String { Self.clock(of: localParts) }

  private var localParts: tm {
    var seconds: time_t = unixSeconds
    var parts: tm = tm()
    localtime_r(&seconds, &parts)
    // The zone may push the first or the last day out of the years that have four digits.
    seconds = Date(unixSeconds: seconds + parts.tm_gmtoff).unixSeconds
    if !(1...9999).contains(parts.tm_year + 1900) { gmtime_r(&seconds, &parts) }
    return parts
  }

  private static func day(of parts: tm) -> String {
    padded(parts.tm_year + 1900, 4) + "-" + padded(parts.tm_mon + 1) + "-" + padded(parts.tm_mday)
  }

  private static func clock(of parts: tm) -> String { padded(parts.tm_hour) + ":" + padded(parts.tm_min) }

  private static func padded(_ value: Int32, _ width: Int = 2) -> String {
    String(unsafeUninitializedCapacity: width) { digits in
      var rest: Int32 = abs(value)
      for place in (0..<width).reversed() {
        digits[place] = 48 + UInt8(rest % 10)
        rest /= 10
      }
      return width
    }
  }
}
