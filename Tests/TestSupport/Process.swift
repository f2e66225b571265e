import Foundation
import ScrapFiles

/// What a finished program left.
package struct ProcessResult: Sendable {
  package let status: Int32
  package let bytes: [UInt8]
  package let errors: String
  package var output: String { String(utf8: bytes) }
}

/// Runs a program found on the PATH, and waits for it.
@discardableResult
package func runProgram(
  _ words: [String], in folder: String? = nil, input: String = "", environment: [String: String] = [:]
) throws -> ProcessResult {
  let scratch = try Scratch()
  let process = Process()
  process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
  process.arguments = words
  process.currentDirectoryURL = folder.map { URL(fileURLWithPath: $0) }
  process.environment = ProcessInfo.processInfo.environment.merging(environment) { $1 }
  process.standardInput = FileHandle(forReadingAtPath: try scratch.write(input, to: "input"))
  process.standardOutput = FileHandle(forWritingAtPath: try scratch.write("", to: "output"))
  process.standardError = FileHandle(forWritingAtPath: try scratch.write("", to: "errors"))
  // `Process` never closes them, and with over a thousand files open it can crash in listing them.
  defer {
    for stream in [process.standardInput, process.standardOutput, process.standardError] {
      try? (stream as? FileHandle)?.close()
    }
  }
  let finished = DispatchSemaphore(value: 0)
  process.terminationHandler = { _ in finished.signal() }
  try process.run()
  finished.wait()
  return try ProcessResult(
    status: process.terminationStatus, bytes: scratch.bytes("output"), errors: scratch.text("errors"))
}
