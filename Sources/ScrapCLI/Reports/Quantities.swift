extension Int {
  /// The number as a size, such as "312 B" or "4.2 MB".
  var asSize: String {
    guard self >= 1000 else { return "\(self) B" }
    var tenths: Int = self / 100
    var units: ArraySlice<String> = ["kB", "MB", "GB", "TB"]
    while tenths >= 10_000 && units.count > 1 {
      tenths /= 1000
      units.removeFirst()
    }
    return "\(tenths / 10).\(tenths % 10) \(units[units.startIndex])"
  }
}

extension Date {
  /// The local time for today, and the day otherwise.
  var brief: String { brief(today: Date().localDay) }

  func brief(today: String) -> String {
    let day: String = localDay
    return day == today ? localClock : day
  }
}
