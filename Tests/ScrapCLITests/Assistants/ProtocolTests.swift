import Foundation

@Suite struct ProtocolTests {
  private static let meta =
    #""_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}"#

  private static func request(_ method: String, _ parameters: String = "", id: String = "1") -> String {
    #"{"jsonrpc":"2.0","id":\#(id),"method":"\#(method)","params":{\#(parameters)}}"#
  }

  private static func initialize(_ version: String) -> String {
    request("initialize", #""protocolVersion":"\#(version)","capabilities":{},"clientInfo":{"name":"Old\nclient"}"#)
  }

  /// The responses to some lines, the last of which has no end.
  private func responses(to lines: [String], on machine: Machine) throws -> [String] {
    try machine.scratch.write(lines.joined(separator: "\n"), to: "requests")
    return try machine.output("cat requests | trip mcp").split(separator: "\n").map(String.init)
  }

  @Test func badMessagesGetTheProtocolsErrorsAndTheServerGoesOn() throws {
    let cases: KeyValuePairs<String, String> = [
      "{": "-32700", String(repeating: "[", count: 100_000): "-32700", "[]": "-32600", "7": "-32600",
      "[\(Self.request("ping"))]": "-32600", #"{"id":1,"method":"ping"}"#: "-32600",
      Self.request("ping", id: "null"): "-32600", Self.request("ping", id: "1.5"): "-32600",
      String(repeating: "x", count: 17 << 20): "-32600", Self.request("resources/list", Self.meta): "-32601",
      Self.request("tools/list"): "-32602", Self.request("initialize"): "-32602",
      Self.request("tools/list", #""_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28"}"#): "-32602",
      Self.request("tools/list", Self.meta.replacing("2026", with: "2099")): "-32022",
      Self.request("tools/call", #""name":"forget",\#(Self.meta)"#): "-32602",
      Self.request("tools/call", #""name":"list","arguments":[],\#(Self.meta)"#): "-32602",
    ]
    let unanswered = ["", "\r", #"{"jsonrpc":"2.0","method":"notifications/cancelled"}"#, #"{"id":1,"result":{}}"#]
    let last = Self.request("server/discover", Self.meta, id: #""last""#)
    let answers = try responses(to: cases.map(\.key) + unanswered + [last], on: Machine())
    try #require(answers.count == cases.count + 1)
    for (answer, (line, code)) in zip(answers, cases) {
      #expect(answer.contains("\"code\":\(code)"), "\(line.prefix(99))")
    }
    for part in [#""id":"last""#, #""resultType":"complete""#, #""supportedVersions":["2026-07-28"]"#, "ttlMs"] {
      #expect(answers[cases.count].contains(part))
    }
  }

  @Test func halfACharacterIsRefusedUnderTheRequestsID() throws {
    let machine = try Machine(["A.md": "a\n"])
    let call = Self.request("tools/call", #""name":"append","arguments":{"note":"A","text":"\ud83d"},\#(Self.meta)"#)
    let answer = try responses(to: [call], on: machine).joined()
    #expect(try answer.contains(#""id":1"#) && answer.contains(#""isError":true"#) && machine.text("A.md") == "a\n")
  }

  @Test(arguments: [("2024-11-05", "2024-11-05"), ("2025-11-25", "2025-11-25"), ("1999-01-01", "2025-11-25")])
  func anOlderClientIsKnownByItsHandshake(asked: String, agreed: String) throws {
    let machine = try Machine()
    let call = Self.request("tools/call", #""name":"new","arguments":{"title":"A"}"#)
    let answers = try responses(to: [Self.initialize(asked), call], on: machine)
    #expect(answers[0].contains(#""protocolVersion":"\#(agreed)""#) && !answers.joined().contains("resultType"))
    #expect(try machine.output("trip history --json").contains(#""by":"Old client""#))
  }

  @Test func theOneVersionWithBatchesGetsThem() throws {
    let batch = #"[\#(Self.request("ping")),{"jsonrpc":"2.0","method":"notifications/initialized"}]"#
    let answers = try responses(to: [Self.initialize("2025-03-26"), batch], on: Machine())
    #expect(answers.last == #"[{"id":1,"jsonrpc":"2.0","result":{}}]"#)
  }

  @Test func everyToolIsDocumentedAndOffersWhatItRequires() throws {
    let machine = try Machine()
    let page = try String(contentsOfFile: "\(projectRoot)/docs/assistants.md", encoding: .utf8)
    let tools = try #require(try Connection(machine).request("tools/list")["tools"] as? [Connection.Object])
    #expect(tools.count == 23)
    for tool in tools {
      let schema = try #require(tool["inputSchema"] as? Connection.Object)
      let keys = Set(try #require(schema["properties"] as? Connection.Object).keys)
      #expect(
        page.contains("`\(tool.string("name"))`") && keys.isSuperset(of: schema["required"] as? [String] ?? ["?"]))
    }
    let reading = try Connection(machine, "--read-only").request("tools/list").strings("name", in: "tools")
    #expect(reading == ["list", "search", "read", "links", "backlinks", "tags", "items", "todo", "history", "diff"])
  }

  @Test func aServerThatCannotKeepToItsOptionsDoesNotStart() throws {
    let machine = try Machine(["A.md": "", ".hidden/B.md": ""])
    try machine.output("ln -s .hidden Trip.scrap/Link")
    for options in ["--in Missing", "--in ''", "--in A.md", "--in .hidden", "--in Link", "--in x/../..", "--by ''"] {
      let result = try machine.run("trip mcp \(options)")
      #expect(result.status != 0 && result.output == "", "\(options)")
    }
    #expect(try machine.run("echo mcp | trip").errors.contains("standard input to itself"))
  }
}
