@testable import ScrapServer

// The servers run in this process, with no socket.
extension FuzzTarget {
  static let servers = [assistant, notepad, draft]

  private final class Owner: Client {
    func warn(_ message: String) {}
  }

  private static let secret = String.random(byteCount: 8)

  private static func session(_ calls: (tool: String, arguments: String)...) -> [String] {
    let start = #"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-03-26"}}"#
    let lines = calls.map {
      #"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"\#($0)","arguments":{\#($1)}}}"#
    }
    return [start + "\n[" + lines.joined(separator: ",") + "]\n"]
  }

  private static let assistant = FuzzTarget(
    "mcp",
    texts: [
      #"{"jsonrpc":"2.0","id":"a","method":"server/discover","params":{"_meta":{"io.modelcontextprotocol/"#
        + #"protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}"#
    ],
    session(("read", #""note":"In/A.md","cursor":"0""#), ("list", #""query":"tag:a","limit":1,"offset":0"#)),
    session(("write", #""note":"Trip","text":"a","version":"\#(Digest(of: Bytes(list.utf8)))""#)),
    session(("rename", #""note":"In/A.md","title":"B""#), ("undo", #""step":"1""#)),
    session(("check", #""note":"In/A.md","items":[1,"four"]"#), ("diff", #""since":"2h""#)),
    session(("move", #""note":"In/A.md","folder":"In/B""#), ("search", #""query":"words""#)),
    session(("new", #""title":"N","text":"[[Out]]","in":"In""#), ("links", #""note":"N""#), ("history", "")),
    session(("add", #""note":"In/A.md","text":"a","under":"1""#), ("delete", #""note":"In/A.md""#))
  ) { input in
    try withFile("In/A.md", holding: Bytes(list.utf8)) { scratch in
      let outside = "# Out\n\(secret)\n"
      try scratch.write(outside, to: "Out.md")
      try scratch.write(manifestText, to: "manifest.json")
      let owner = Context(client: Owner(), options: documentOptions)
      try owner.open(scratch.root)
      let toolbox = try Toolbox(ToolAccess(folder: "In", isReadOnly: false, author: nil), to: owner)
      try ProtocolServer(toolbox, version: "1").serve(stream: { try input.withUnsafeBytes($0) }) { line in
        try check(line.firstIndex(of: 10) == line.count - 1, "a response is one line")
        try check(isAccepted { try JSON.decode(Wire.self, from: line, file: "") }, "a response is JSON")
        try check(!line.holds("\"code\":-32603"), "every result can be sent")
        try check([secret, scratch.root].allSatisfy { !line.holds($0) || input.holds($0) }, "nothing outside is told")
      }
      let others = try FileTree(contentsOf: scratch.root).texts().filter { !$0.key.isInside("In") }
      try check(others == ["Out.md": outside], "nothing outside is changed")
    }
  }

  /// Each field is a request: its target, and on the next line its body, or for a download its range.
  private static let notepad = FuzzTarget(
    "notepad",
    texts: [
      "/verb\n" + #"{"verb":"check","input":{"note":"A.md","items":["1"]}}"#,
      "/version\n" + #"{"note":"A.md","first":"1","last":"1"}"#,
    ],
    [
      "/group\n" + #"{"name":"G","calls":[{"verb":"rename","input":{"note":"B.md","title":"C"}}]}"#,
      "/verb\n" + #"{"verb":"list","input":{"query":"a"},"limit":1}"#,
    ],
    [
      "/draft\n" + #"{"id":"d","place":{"path":"B.md","number":0,"step":""},"base":"a","run":"r","isUndo":false,"#
        + #""splice":{"from":0,"to":1,"text":"b"}}"#,
      "/earlier\n" + #"{"note":"B.md","text":"b","own":["0"],"passed":[]}"#,
    ],
    ["/attach?note=A.md&name=a%20b.png\nx", "/files/key/attachments/a%20b.png\nbytes=1-3", "/pictures\n[\"A.md\"]"],
    ["/recent\n1", "/names\n\"t\"", "/html\n" + #"{"note":"A.md"}"#]
  ) { input in
    var files = try notebook(Bytes(list.utf8))
    try files.write(secret, to: ".hidden")
    let document = try document(of: files)
    let about = PageCalls.About(id: "a", title: "Doc", files: "/files/key/", archive: "/archive/key")
    let calls = PageCalls(Notebook(document), about: about, author: "a", options: documentOptions, feed: ChangeFeed())
    for field in input.split(separator: 0x1E).prefix(4) {
      let target = field.prefix { $0 != 10 }
      let body = Bytes(field.dropFirst(target.count + 1))
      let request = HTTPRequest(
        isPost: true, target: String(utf8: target), headers: [.range: String(utf8: body)], body: body)
      // This is the one call that reaches the network.
      guard request.path.joined(separator: "/") != "fetch" else { continue }
      let response =
        request.path.first == "files"
        ? Downloads(document: document, title: "Doc", options: options).response(to: request)
        : calls.response(to: request)
      try check(response.status < 500 && !response.body.holds(#""code":"other""#), "every refusal is worded")
      try check(!response.body.holds(secret) || input.holds(secret), "no hidden file is served")
      try check(response.headers.values.allSatisfy { $0.utf8.allSatisfy { $0 >= 32 } }, "a header is one line")
    }
  }

  /// A note, what another program made of it, and what a page types meanwhile between two offsets.
  private static let draft = FuzzTarget(
    "draft", texts: [list, list + "more\n", "\u{3}\u{5}😀"], ["a\r\nb\r\n", "", "\u{0}\u{1}---\nk: v\n---\n"],
    ["[1, 2]", "[1, 3]", "\u{4}\u{5}4"]
  ) { input in
    let (note, other, typing) = (input.fields(3)[0], input.fields(3)[1], input.fields(3)[2])
    guard typing.count >= 2 else { return }
    let notes = Notebook(try document(of: notebook(note)))
    let opened = try notes.draft(of: "A.md")
    let sent: Wire = [
      "from": .integer(Int(typing[0])), "to": .integer(Int(typing[1])), "text": .text(String(utf8: typing[2...])),
    ]
    let splice = try JSON.decode(SpliceRecord.self, from: JSON.encode(sent), file: "")
    // A page's editor makes a line feed of each carriage return.
    guard let typed = try? splice.applied(to: opened.text), !typing[2...].contains(13) else { return }
    if !other.isEmpty { try notes.document.perform("Other") { try $0.write(FileContent(other), to: "A.md") } }
    var drafts = OpenDrafts(in: notes)
    let answer = try drafts.exchange(.init(id: "d", place: opened.place, base: opened.text, splice: splice))
    let splices = (answer as? OpenDrafts.Answer)?.splices ?? []
    let shown = try splices.reduce(typed) { try $1.applied(to: $0) }
    try check(shown.utf8.elementsEqual(notes.draft(of: "A.md").text.utf8), "the page shows what the note holds")
    guard other.isEmpty, !typed.utf8.contains(13) else { return }
    try check(shown.utf8.elementsEqual(typed.utf8), "what is typed alone is saved as it is")
  }
}
