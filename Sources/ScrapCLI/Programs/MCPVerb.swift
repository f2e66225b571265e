import CSystem
import ScrapServer

extension AnyParameter {
  fileprivate static let readOnly = Parameter<Bool>(option: "--read-only", summary: "Offer no tool that writes.")
  fileprivate static let folder = Parameter<String?>(
    option: "--in", value: "FOLDER", .folder, summary: "Show and change nothing outside this folder.")
  fileprivate static let clientName = Parameter<String?>(
    option: "--by", value: "NAME", summary: "The author of the client's steps. The default is the client's own name.")
}

extension Verb {
  static let mcp = Verb(
    "mcp", summary: "Let an assistant use the notes, over the Model Context Protocol.",
    details:
      "The assistant's program starts this command, and talks to it on standard input and output. Each call that writes is one step, which `history --by NAME` lists and `revert --by NAME` takes back.",
    options: [.readOnly, .folder, .clientName], example: "--in Work --by assistant", waits: true
  ) { input, context in
    let terminal: TerminalClient = try TerminalClient.of(context, for: "mcp")
    guard terminal.prompter == nil, terminal.input.number == 0 else {
      throw UsageError("mcp needs standard input to itself", hint: "run it as \"scrap-repl DOC mcp\"")
    }
    let console: Console = terminal.console
    let access = ToolAccess(folder: input[.folder], isReadOnly: input[.readOnly], author: input[.clientName])
    let server = ProtocolServer(try Toolbox(access, to: context), version: Program.version)
    if InputLines.isTerminal { console.notice("Waiting for a client of the Model Context Protocol; Ctrl-D stops") }
    // Nothing is pending between calls, and a step is whole or not there, so a signal may end the process at once.
    scrap_on_first_interrupt { _ in _exit(130) }
    try console.warningAtOnce { try server.serve(stream: terminal.input.streamRest, send: console.output.write) }
    return SessionResult()
  }
}

/// Standard output has carried the protocol's messages, and may carry nothing else.
private struct SessionResult: Reportable {
  func report(_ request: Request) -> Report {
    var report = Report(json: [:] as Fields)
    report.isPrinted = true
    return report
  }
}
