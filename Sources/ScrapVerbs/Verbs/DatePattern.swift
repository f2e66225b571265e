import CSystem

/// A way to write a date, in the notation of Moment.js that Obsidian uses, such as `YYYY/MMMM/DD [notes]`.
struct DatePattern {
  /// Each field as `strftime` spells it. Names come out in English.
  private static let fields: [Substring: String] = [
    "YYYY": "%Y", "YY": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%-m", "DDDD": "%j", "DDD": "%-j",
    "DD": "%d", "D": "%-d", "dddd": "%A", "ddd": "%a", "d": "%w", "E": "%u", "GGGG": "%G", "WW": "%V", "W": "%-V",
    "HH": "%H", "H": "%-H", "hh": "%I", "h": "%-I", "mm": "%M", "m": "%-M", "ss": "%S", "s": "%-S", "A": "%p",
  ]
  /// The letters that mean something to Moment.js. Any other stands for itself.
  private static let fieldLetters: String = "ADEGHLMNQSWXYZadeghklmswxz"

  private let pattern: String

  init(_ pattern: String) { self.pattern = pattern }

  /// The date on this machine's clock, or `nil` if the pattern has a field that is not known here.
  func text(for date: Date) -> String? {
    var seconds: time_t = date.unixSeconds
    var parts = tm()
    localtime_r(&seconds, &parts)
    var text: String = ""
    var rest: Substring = pattern[...]
    while let first = rest.first {
      if first == "[", let end = rest.firstIndex(of: "]") {
        text += rest[..<end].dropFirst()
        rest = rest[end...].dropFirst()
      } else if Self.fieldLetters.contains(first) {
        let count: Int = rest.prefix { $0 == first }.count
        let field: Substring = rest.prefix(rest.dropFirst(count).first == "o" ? count + 1 : count)
        guard let value = Self.value(of: field, in: parts) else { return nil }
        text += value
        rest = rest[field.endIndex...]
      } else {
        let isEscape: Bool = first == "\\"
        text += rest.dropFirst(isEscape ? 1 : 0).prefix(1)
        rest = rest.dropFirst(isEscape ? 2 : 1)
      }
    }
    return text
  }

  private static func value(of field: Substring, in time: tm) -> String? {
    switch field {
    case "Q": return String(time.tm_mon / 3 + 1)
    case "a": return time.tm_hour < 12 ? "am" : "pm"
    case "Do":
      let endings: [Int32: String] = [1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"]
      return "\(time.tm_mday)\(endings[time.tm_mday, default: "th"])"
    default:
      guard let format = fields[field] else { return nil }
      var buffer = [CChar](repeating: 0, count: 64)
      let count: Int = withUnsafePointer(to: time) { strftime(&buffer, 64, format, $0) }
      return String(utf8: buffer.prefix(count).map(UInt8.init(bitPattern:)))
    }
  }
}
