/// Words what to do next about an error. Every hint that the command line shows comes from here.
enum Hints {
  static func hint(for error: any Error) -> String? {
    switch error {
    case let error as ScrapError: error.hint
    case let error as UsageError: error.hint
    default: nil
    }
  }
}
