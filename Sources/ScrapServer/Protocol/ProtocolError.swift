/// An error of JSON-RPC or of the Model Context Protocol, as opposed to a tool's failure, which is a result.
struct ProtocolError: Error {
  enum Code: Int {
    case notJSON = -32700
    case invalidRequest = -32600
    case unknownMethod = -32601
    case invalidParameters = -32602
    case internalError = -32603
    case unsupportedVersion = -32022
  }

  let code: Code
  let message: String
  let data: Wire?

  init(_ code: Code, _ message: String, data: Wire? = nil) {
    self.code = code
    self.message = message
    self.data = data
  }

  /// The id is null where the request's could not be read.
  func response(to id: Wire = .null) -> Wire {
    let error: Wire = ["code": .integer(code.rawValue), "message": .text(message)]
    return ["jsonrpc": "2.0", "id": id, "error": error.adding(data.map { ["data": $0] } ?? [:]).clipped]
  }
}
