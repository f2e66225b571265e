/// Speaks the Model Context Protocol on a stream of lines, one request at a time.
///
/// A request that names its version in `_meta` stands alone, as from 2026-07-28. Any other needs an `initialize` first.
package final class ProtocolServer {
  private enum Key {
    static let version: String = "io.modelcontextprotocol/protocolVersion"
    static let capabilities: String = "io.modelcontextprotocol/clientCapabilities"
    static let client: String = "io.modelcontextprotocol/clientInfo"
    static let server: String = "io.modelcontextprotocol/serverInfo"
  }

  /// What `initialize` settled.
  private struct Handshake {
    let version: String
    let client: String?
  }

  private static let statelessVersion: String = "2026-07-28"
  /// Newest first.
  private static let handshakeVersions: [String] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"]
  /// The one version in which a line may hold an array of messages.
  private static let batchingVersion: String = "2025-03-26"
  private static let longestLine: Int = 16 << 20
  private static let capabilities: Wire = ["tools": [:]]
  /// The tools never change while the server runs, but the next one may have been started with other options.
  private static let caching: [String: Wire] = ["ttlMs": .integer(0), "cacheScope": "private"]

  private let toolbox: Toolbox
  private let identity: Wire
  private var handshake: Handshake?

  package init(_ toolbox: Toolbox, version: String) {
    self.toolbox = toolbox
    identity = ["name": "scrap", "title": "Scrap", "version": .text(version)]
  }

  /// Answers all that `stream` passes on, until that returns. It throws only what the two closures throw.
  package func serve(
    stream: ((UnsafeRawBufferPointer) throws -> Void) throws -> Void, send: @escaping (Bytes) throws -> Void
  )
    throws
  {
    var splitter = LineSplitter(limit: Self.longestLine)
    try stream { try answer(splitter.lines(endingIn: Bytes($0)), send: send) }
    try answer(splitter.lines(endingIn: [10]), send: send)
  }

  private func answer(_ lines: [LineSplitter.Line], send: (Bytes) throws -> Void) throws {
    for line in lines {
      if let response = response(to: line) { try send(JSON.encode(response) + [10]) }
    }
  }

  private func response(to line: LineSplitter.Line) -> Wire? {
    guard case .bytes(let bytes) = line else {
      let message: String = "the message is over \(Self.longestLine >> 20) MB; send a long text in several calls"
      return ProtocolError(.invalidRequest, message).response()
    }
    guard !bytes.allSatisfy({ $0.isOne(of: " \t\r") }) else { return nil }
    guard String(validating: bytes, as: UTF8.self) != nil,
      let message = try? JSON.decode(Wire.self, from: bytes, file: "the message")
    else { return ProtocolError(.notJSON, "the line is not JSON in UTF-8, or is nested too deeply").response() }
    guard case .array(let batch) = message, !batch.isEmpty, handshake?.version == Self.batchingVersion else {
      return response(toMessage: message)
    }
    let responses: [Wire] = batch.compactMap(response(toMessage:))
    return responses.isEmpty ? nil : .array(responses)
  }

  /// A notification gets no response. None needs acting on, since a request has ended before its cancellation is read.
  private func response(toMessage message: Wire) -> Wire? {
    let members: [String: Wire] = message.members ?? [:]
    if members["method"] == nil, members["result"] != nil || members["error"] != nil { return nil }
    let id: Wire? =
      switch members["id"] {
      case .text, .integer: members["id"]
      default: nil
      }
    guard message["jsonrpc"]?.string == "2.0", let method = message["method"]?.string, id != nil || members["id"] == nil
    else {
      let rule: String =
        "a request is an object with \"jsonrpc\": \"2.0\", a \"method\", and a string or integer \"id\""
      return ProtocolError(.invalidRequest, rule).response(to: id ?? .null)
    }
    guard let id else { return nil }
    do {
      return ["jsonrpc": "2.0", "id": id, "result": try result(of: method, message["params"] ?? [:])]
    } catch {
      return (error as? ProtocolError ?? ProtocolError(.internalError, "the result cannot be sent")).response(to: id)
    }
  }

  private func result(of method: String, _ parameters: Wire) throws -> Wire {
    guard parameters.members != nil else { throw ProtocolError(.invalidParameters, "\"params\" must be an object") }
    if method == "initialize" { return try initialize(parameters) }
    if let meta = parameters["_meta"], meta[Key.version] != nil {
      try Self.check(meta)
      return try statelessResult(of: method, parameters, client: meta[Key.client]?["name"]?.string)
        .adding(["resultType": "complete", "_meta": [Key.server: identity]])
    }
    switch (method, handshake) {
    case ("ping", _): return [:]
    case ("tools/list", _?): return try tools(parameters)
    case ("tools/call", let handshake?): return try call(parameters, client: handshake.client)
    case ("server/discover", _): throw ProtocolError(.invalidParameters, "\"_meta\" lacks \"\(Key.version)\"")
    case ("tools/list", nil), ("tools/call", nil):
      throw ProtocolError(.invalidParameters, "give \"\(Key.version)\" in \"_meta\", or send \"initialize\" first")
    default: throw Self.unknown(method)
    }
  }

  private func statelessResult(of method: String, _ parameters: Wire, client: String?) throws -> Wire {
    switch method {
    case "server/discover":
      let description: Wire = [
        "supportedVersions": [.text(Self.statelessVersion)], "capabilities": Self.capabilities,
        "instructions": .text(toolbox.instructions),
      ]
      return description.adding(Self.caching)
    case "tools/list": return try tools(parameters).adding(Self.caching)
    case "tools/call": return try call(parameters, client: client)
    default: throw Self.unknown(method)
    }
  }

  private static func check(_ meta: Wire) throws {
    guard let version = meta[Key.version]?.string else {
      throw ProtocolError(.invalidParameters, "\"\(Key.version)\" must be a string")
    }
    guard version == statelessVersion else {
      throw ProtocolError(
        .unsupportedVersion,
        "unsupported protocol version; those up to \(handshakeVersions[0]) begin with \"initialize\"",
        data: ["supported": [.text(statelessVersion)], "requested": .text(version)])
    }
    guard meta[Key.capabilities]?.members != nil else {
      throw ProtocolError(.invalidParameters, "\"_meta\" lacks the object \"\(Key.capabilities)\"")
    }
  }

  /// A client that asks for an unknown version is offered the newest, and decides for itself.
  private func initialize(_ parameters: Wire) throws -> Wire {
    guard let wanted = parameters["protocolVersion"]?.string else {
      throw ProtocolError(.invalidParameters, "\"initialize\" needs a \"protocolVersion\"")
    }
    let version: String = Self.handshakeVersions.contains(wanted) ? wanted : Self.handshakeVersions[0]
    handshake = Handshake(version: version, client: parameters["clientInfo"]?["name"]?.string)
    return [
      "protocolVersion": .text(version), "capabilities": Self.capabilities, "serverInfo": identity,
      "instructions": .text(toolbox.instructions),
    ]
  }

  private func tools(_ parameters: Wire) throws -> Wire {
    guard parameters["cursor"] == nil else { throw ProtocolError(.invalidParameters, "the tools have only one page") }
    return ["tools": .array(try toolbox.tools.map { try $0.definition() })]
  }

  private func call(_ parameters: Wire, client: String?) throws -> Wire {
    guard let name = parameters["name"]?.string, let arguments = (parameters["arguments"] ?? [:]).members else {
      throw ProtocolError(.invalidParameters, "a call needs a tool's \"name\", and its \"arguments\" as an object")
    }
    guard let tool = toolbox.tools.first(where: { $0.name == name }) else {
      let names: String = toolbox.tools.map(\.name).joined(separator: ", ")
      throw ProtocolError(.invalidParameters, "there is no tool \"\(name.prefix(100))\"; there are \(names)")
    }
    return try toolbox.call(tool, with: arguments, client: client)
  }

  private static func unknown(_ method: String) -> ProtocolError {
    ProtocolError(.unknownMethod, "there is no method \"\(method)\"")
  }
}
