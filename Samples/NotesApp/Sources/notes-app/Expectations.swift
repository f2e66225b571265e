import Foundation

func fail(_ message: String) -> Never {
  FileHandle.standardError.write(Data("error: \(message)\n".utf8))
  exit(1)
}

func expect<Value: Equatable>(_ value: Value, _ wanted: Value, line: Int = #line) {
  if value != wanted { fail("line \(line): \(String(reflecting: value)) is not \(String(reflecting: wanted))") }
}

/// Waits for the model to show something of its own accord.
@MainActor
func eventually(line: Int = #line, _ condition: () -> Bool) async throws {
  let deadline: ContinuousClock.Instant = .now + .seconds(30)
  while !condition() {
    if .now > deadline { fail("line \(line): the model never showed it") }
    try await Task.sleep(for: .milliseconds(10))
  }
}
