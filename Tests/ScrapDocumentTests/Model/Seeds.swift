import Foundation

enum Seeds {
  /// The seeds that a variable of the environment lists, as in `7,20-29`.
  static func from(_ variable: String, else usual: some Sequence<Int>) -> [Int] {
    guard let list = ProcessInfo.processInfo.environment[variable] else { return Array(usual) }
    return list.split(separator: ",").flatMap { range in
      let ends = range.split(separator: "-").compactMap { Int($0) }
      return (ends.first ?? 0)...(ends.last ?? 0)
    }
  }
}
