import Foundation

/// `scrap-repl Trip.scrap mcp` at the other end of two pipes.
final class Connection {
  typealias Object = [String: Any]

  private let process = Process()
  private let requests = Pipe()
  private let responses = Pipe()
  private let name: String
  private var buffer = Data()
  /// All that the server has sent.
  private(set) var transcript = ""

  /// Its standard error goes to the file "log".
  init(_ machine: Machine, _ options: String = "", as name: String = "helper") throws {
    self.name = name
    process.executableURL = URL(fileURLWithPath: "/bin/sh")
    process.arguments = ["-c", "exec scrap-repl Trip.scrap mcp \(options) 2>>log"]
    process.currentDirectoryURL = URL(fileURLWithPath: machine.scratch.root)
    process.environment = machine.environment
    process.standardInput = requests
    process.standardOutput = responses
    try process.run()
  }

  deinit { try? requests.fileHandleForWriting.close() }

  /// The result of a request of 2026-07-28.
  func request(_ method: String, _ parameters: Object = [:]) throws -> Object {
    let meta: Object = [
      "io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": Object(),
      "io.modelcontextprotocol/clientInfo": ["name": name, "version": "1"],
    ]
    let message: Object = [
      "jsonrpc": "2.0", "id": 1, "method": method, "params": parameters.merging(["_meta": meta]) { $1 },
    ]
    try requests.fileHandleForWriting.write(contentsOf: JSONSerialization.data(withJSONObject: message) + [10])
    while buffer.last != 10 {
      let more = responses.fileHandleForReading.availableData
      try #require(!more.isEmpty, "the server has ended")
      buffer += more
    }
    let line = exchange(&buffer, with: Data())
    transcript += String(decoding: line, as: UTF8.self)
    let response = try #require(try JSONSerialization.jsonObject(with: line) as? Object)
    return try #require(response["result"] as? Object, "\(response)")
  }

  /// The structured result of a call that must succeed.
  @discardableResult
  func call(_ tool: String, _ arguments: Object = [:], sourceLocation: SourceLocation = #_sourceLocation) throws
    -> Object
  {
    let result = try request("tools/call", ["name": tool, "arguments": arguments])
    return try #require(result["structuredContent"] as? Object, "\(result)", sourceLocation: sourceLocation)
  }

  /// The words of a call that must fail.
  @discardableResult
  func refusal(_ tool: String, _ arguments: Object = [:], sourceLocation: SourceLocation = #_sourceLocation) throws
    -> String
  {
    let result = try request("tools/call", ["name": tool, "arguments": arguments])
    #expect(result["isError"] as? Bool == true, "\(tool) \(arguments): \(result)", sourceLocation: sourceLocation)
    return result.strings("text", in: "content").joined(separator: "\n")
  }
}

extension Connection.Object {
  func string(_ key: String) -> String { self[key] as? String ?? "" }

  /// One key of each row of a list.
  func strings(_ key: String, in list: String) -> [String] { (self[list] as? [Self] ?? []).map { $0.string(key) } }
}
