/// Reads dates however exports and spreadsheets spell them. A time without a zone is in UTC.
struct DateReader {
  private static let months: [String] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
  ]
  private static let weekdays: [String] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

  /// Whether 01/02/2024 is in February. Without knowing, such a date is not read.
  private var isDayFirst: Bool?

  /// A reader that takes the order of day and month from those of `samples` that leave no doubt.
  init(samples: [String] = []) {
    let orders: [Bool] = [true, false].filter { order in
      samples.contains {
        DateReader(isDayFirst: order).date($0) != nil && DateReader(isDayFirst: !order).date($0) == nil
      }
    }
    isDayFirst = orders.count == 1 ? orders.first : nil
  }

  private init(isDayFirst: Bool?) { self.isDayFirst = isDayFirst }

  /// Whether a text is a date but for the order of its day and month.
  func isAmbiguous(_ text: String) -> Bool { date(text) == nil && DateReader(isDayFirst: true).date(text) != nil }

  func date(_ text: String?) -> Date? {
    guard let text = text?.trimmed, (1...64).contains(text.utf8.count) else { return nil }
    return Date(iso8601: text) ?? Self.compact(text) ?? Self.number(in: text).flatMap(Self.date(count:))
      ?? spelled(text)
  }

  /// A count since 1970 in seconds, milliseconds, microseconds or nanoseconds, or a spreadsheet's count of days.
  static func date(count: Double) -> Date? {
    if (20_000..<80_000).contains(count) { return Date(timeIntervalSince1970: ((count - 25_569) * 86_400).rounded()) }
    guard count >= 1e8, let scale = [1, 1e3, 1e6, 1e9].first(where: { count / $0 < 1e11 }) else { return nil }
    return Date(timeIntervalSince1970: count / scale)
  }

  /// 20240201, or 20240201T093000Z.
  private static func compact(_ text: String) -> Date? {
    let bytes = Bytes(text.utf8)
    guard bytes.prefix(while: \.isDigit).count == 8 else { return nil }
    let day = String(utf8: [bytes[..<4], bytes[4..<6], bytes[6..<8]].joined(separator: "-".utf8).map(\.self))
    guard bytes.count >= 15 else { return bytes.count == 8 ? Date(iso8601: day) : nil }
    return Date(
      iso8601: day + String(utf8: [bytes[8..<11], bytes[11..<13], bytes[13...]].joined(separator: [58]).map(\.self)))
  }

  /// A number, perhaps with its thousands grouped or a decimal comma.
  private static func number(in text: String) -> Double? {
    let groups: [Substring] = text.split { ",.' \u{A0}\u{202F}’".contains($0) }
    let whole: ArraySlice<Substring> = groups.dropFirst().prefix { $0.count == 3 }
    if whole.count >= 2, groups.count <= whole.count + 2, groups[0].count <= 3 {
      return Double(groups[0] + whole.joined())
    }
    return Double(text.replacingBytes(",", with: "."))
  }

  /// Such as "10/Oct/2000:13:55:36 +0300", "Nov 14, 2023 at 10:13 PM" or "14.11.2023".
  private func spelled(_ text: String) -> Date? {
    var tokens: [String] = Self.tokens(in: text)
    var time: String = ""
    if let start = tokens.indices.dropLast(2).first(where: { tokens[$0 + 1] == ":" && tokens[$0].count <= 2 }) {
      guard let clock = Self.takeTime(from: &tokens, at: start) else { return nil }
      time = "T" + clock
    }
    let words: [String] = tokens.filter { word in
      word.utf8.allSatisfy(\.isLetter) && !Self.weekdays.contains(String(word.prefix(3)))
        && !["at", "of", "t", "st", "nd", "rd", "th", "utc", "gmt"].contains(word)
    }
    let month: Int? = words.first.flatMap { word in Self.months.firstIndex { word.count >= 3 && $0.hasPrefix(word) } }
    let numbers: [Int] = tokens.compactMap { Int($0) }
    guard words.count == (month == nil ? 0 : 1), numbers.count + words.count == 3 else { return nil }

    let parts: [Int]
    if let month {
      parts = numbers[0] > 31 ? [numbers[0], month + 1, numbers[1]] : [numbers[1], month + 1, numbers[0]]
    } else if numbers[0] > 31 {
      parts = numbers
    } else {
      // Nobody who writes dots puts the month first.
      let evident: Bool? = numbers[0] > 12 ? true : numbers[1] > 12 ? false : nil
      guard let order = numbers[0] == numbers[1] || tokens.contains(".") ? true : isDayFirst ?? evident else {
        return nil
      }
      parts = [numbers[2], numbers[order ? 1 : 0], numbers[order ? 0 : 1]]
    }
    let year: Int = parts[0] + (parts[0] < 70 ? 2000 : parts[0] < 100 ? 1900 : 0)
    return Date(iso8601: "\(year)-\(Self.padded(parts[1]))-\(Self.padded(parts[2]))\(time)")
  }

  /// Removes a time of day with any offset, and returns it as ISO 8601 spells it.
  private static func takeTime(from tokens: inout [String], at start: Int) -> String? {
    guard var hour = Int(tokens[start]), hour <= 24 else { return nil }
    var rest: ArraySlice<String> = tokens[(start + 1)...]
    var clock: String = ""
    func takeNumber(after marks: [String]) -> Bool {
      guard let mark = rest.first, marks.contains(mark), let digits = rest.dropFirst().first, Int(digits) != nil else {
        return false
      }
      clock = clock + mark + digits
      rest = rest.dropFirst(2)
      return true
    }
    while takeNumber(after: [":", "."]) {}
    if rest.first == "am" || rest.first == "pm" { hour = hour % 12 + (rest.removeFirst() == "pm" ? 12 : 0) }
    rest = rest.drop { ["z", "utc", "gmt"].contains($0) }
    if takeNumber(after: ["+", "-"]) { _ = takeNumber(after: [":"]) }
    tokens = Array(tokens[..<start] + rest)
    return padded(hour) + clock
  }

  /// Runs of digits, runs of letters in lower case, and the marks that matter.
  private static func tokens(in text: String) -> [String] {
    var tokens: [String] = []
    var rest: ArraySlice<UInt8> = text.utf8.map(\.asciiLowercased)[...]
    while let first = rest.first {
      let run: ArraySlice<UInt8> = rest.prefix { first.isDigit && $0.isDigit || first.isLetter && $0.isLetter }
      if !run.isEmpty || ":.+-".utf8.contains(first) { tokens.append(String(utf8: run.isEmpty ? [first] : run)) }
      rest = rest.dropFirst(max(run.count, 1))
    }
    return tokens
  }

  private static func padded(_ number: Int) -> String { (number < 10 ? "0" : "") + String(number) }
}
