import Dispatch

/// Serves one document to its user's browser.
package final class Notepad: Sendable {
  private let server: HTTPServer
  private let gate: Gate
  private let page: PageFiles
  private let feed = ChangeFeed()
  private let calls: PageCalls
  private let downloads: Downloads
  private let observation: Document.Observation
  /// Calls take turns, as they would at the document's lock.
  private let desk = DispatchQueue(label: "org.scrap.notepad.desk")
  /// For what waits for the network, or reads large files.
  private let errands = DispatchQueue(label: "org.scrap.notepad.errands", attributes: .concurrent)

  /// Starts to listen.
  ///
  /// Without a port, it takes the one that goes with the document if that is free. A browser keeps drafts and settings
  /// by port, and so finds them again.
  package init(_ document: Document, author: String?, options: Document.Options, port: UInt16?, page: PageFiles) throws
  {
    let manifest: Manifest = try document.manifest
    let identity = Digest(of: Bytes("\(manifest.id)\n\(document.location ?? "")".utf8))
    // These lie below the ports that systems hand out by themselves.
    let usual: UInt16 = 20_000 + (UInt16(identity.bytes[0]) << 8 | UInt16(identity.bytes[1])) % 12_000
    server = try port.map(HTTPServer.init) ?? (try? HTTPServer(port: usual)) ?? HTTPServer(port: 0)
    gate = Gate(port: server.port)
    self.page = page
    let about = PageCalls.About(
      id: identity.description, title: manifest.title, files: "/files/\(gate.fileKey)/",
      archive: "/archive/\(gate.fileKey)")
    calls = PageCalls(Notebook(document), about: about, author: author, options: options, feed: feed)
    downloads = Downloads(document: document, title: manifest.title, options: options.files)
    observation = try document.observe { [feed] _ in feed.announce() }
  }

  /// Where the page is. A browser never sends what follows the "#".
  package var address: String { "\(gate.origin)/#secret=\(gate.secret)" }

  /// Serves until the bell rings, and finishes the saves that have arrived by then.
  package func run(until bell: Bell) {
    server.run(until: bell, handler: route) { desk.sync {} }
  }

  private func route(_ request: HTTPRequest, reply: @escaping HTTPServer.Reply) {
    let refusal = HTTPResponse(status: 403, text: "open the address that \"scrap-repl DOC serve\" printed")
    guard gate.isFromHere(request) else { return reply(refusal) }
    if request.isPost {
      guard gate.hasSecret(request) else { return reply(refusal) }
      let queue: DispatchQueue = request.path == ["fetch"] ? errands : desk
      return queue.async { reply(self.calls.response(to: request)) }
    }
    switch request.path.first {
    case "changes":
      guard gate.hasSecret(request) else { return reply(refusal) }
      feed.wait(after: request.query["after"].flatMap { Int($0) }, reply: reply)
    case "files", "archive":
      guard gate.isFileKey(request.path.dropFirst().first) else { return reply(refusal) }
      errands.async { reply(self.downloads.response(to: request)) }
    default:
      reply(page.response(for: request.path))
    }
  }
}
