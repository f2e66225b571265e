import TestSupport
import Testing

@testable import ScrapInterchange

extension Browser {
  /// A browser that can reach nothing but files and the tests' own servers.
  static func offline(_ switches: String...) -> Browser {
    let fence = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    return Browser(timeLimit: .seconds(300), switches: fence + switches)
  }
}

extension Trait where Self == ConditionTrait {
  static var needsChromium: Self {
    .enabled(if: (try? runProgram(["sh", "-c", "command -v chromium"]).status) == 0, "chromium is not installed")
  }
}
