import Dispatch
import ScrapServer

extension AnyParameter {
  fileprivate static let port = Parameter<Int?>(
    option: "--port", value: "PORT", range: 0...65535,
    summary: "Listen on this port. By default a document gets the same one each time, if that is free.")
  fileprivate static let noBrowser = Parameter<Bool>(option: "--no-browser", summary: "Only print the address.")
}

extension Verb {
  static let serve = Verb(
    "serve", summary: "Open the notepad in a browser, until Ctrl-C.",
    details:
      "It listens on 127.0.0.1 alone, and prints the address first. Whoever has that address can read and change the document until the command ends. It records other programs' saves as `watch` does.",
    options: [.port, .noBrowser, .author], example: "--no-browser", needs: .documentOrNew, waits: true
  ) { input, context in
    let terminal: TerminalClient = try TerminalClient.of(context, for: "serve")
    let console: Console = terminal.console
    let document: Document = try context.document
    guard document.openGroups.isEmpty else { throw UsageError("serve cannot run while a group is open") }
    let page = try PageFiles(besideProgram: (try? Disk.resolve("/proc/self/exe")) ?? CommandLine.arguments[0])
    let bell = try Bell()
    try Signals.ringing(bell) {
      let watcher: Document.Watcher = try document.watch(pause: .milliseconds(200), onNotice: console.warnAgain)
      let notepad = try Notepad(
        document, author: input[.author] ?? context.author, options: context.options,
        port: input[.port].map { UInt16($0) }, page: page)
      let line: Bytes =
        try terminal.printsJSON ? JSON.encode(["address": notepad.address]) : Bytes(notepad.address.utf8)
      try console.output.write(line + [10])
      console.notice("Serving \(document.name)\(console.errors.isInteractive ? "; Ctrl-C stops" : "")")
      let folder: PrivateFolder? = try input[.noBrowser] ? nil : PrivateFolder()
      defer { folder?.remove() }
      if let folder { try openBrowser(at: notepad.address, through: folder, console: console) }
      try console.warningAtOnce {
        notepad.run(until: bell)
        do { try watcher.stop() } catch let error as ScrapError where error.code == .notFound {}
      }
    }
    return WatchResult()
  }

  /// Other users can read a program's arguments, so the browser gets a private file that leads to the address.
  private static func openBrowser(at address: String, through folder: PrivateFolder, console: Console) throws {
    let file: String = folder.path + "/notepad.html"
    let page: String = "<!DOCTYPE html><meta http-equiv=\"refresh\" content=\"0;url=\(address)\"><title>Scrap</title>\n"
    try Disk.publish(FileContent(page.utf8), to: file, replacing: false)
    #if os(macOS)
      let opener = Subprocess(console.variable("BROWSER") ?? "open", [file])
    #else
      // Ctrl-C is for the server, and must not close the browser.
      let opener = Subprocess("setsid", ["--wait", console.variable("BROWSER") ?? "xdg-open", file])
    #endif
    DispatchQueue.global().async {
      var browser: Subprocess = opener
      browser.input = .null
      browser.output = .null
      browser.errors = .null
      if (try? browser.run())?.status != 0 { console.notice("No browser opened; paste the address into one") }
    }
  }
}
