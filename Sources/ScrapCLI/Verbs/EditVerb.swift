extension Verb {
  static let edit: Verb = Verb(
    "edit", Operand.note.optional, summary: "Edit a note in $VISUAL or $EDITOR.",
    details: "What others change meanwhile is merged in. Where the two really clash, both texts are kept.",
    options: [.note], example: "Packing", effect: .writes, waits: true
  ) { arguments, shell in
    let document: Document = try shell.document
    let checkout: Document.Checkout = try document.batch { try document.checkOut(shell.note(arguments)) }
    let folder: String = "\(shell.console.variable("TMPDIR") ?? "/tmp")/scrap-\(String.random(byteCount: 6))"
    let draft: String = "\(folder)/\(checkout.path.name)"
    try Disk.makeFolder(folder, permissions: 0o700)
    var keepsDraft: Bool = false
    defer { if !keepsDraft { try? Disk.removeAll(folder) } }
    try OpenFile(creating: draft, permissions: 0o600).write(FileContent(checkout.bytes))

    // The variable may hold arguments, so a shell reads it. The file's name only ever reaches it as "$1".
    let editor: String = shell.console.variable("VISUAL") ?? shell.console.variable("EDITOR") ?? "vi"
    let status: Int32 = try Subprocess("sh", ["-c", editor + " \"$1\"", "sh", draft]).run().status
    shell.console.expectInterruption()
    let edited: Bytes = try FileContent(contentsOf: draft).bytes()
    let name: String = "Edit \(checkout.path.stem)"
    do {
      guard status == 0 else {
        throw ScrapError(
          .system, "the editor (\(editor)) ended with status \(status), so \(checkout.path) was not changed")
      }
      guard edited != checkout.bytes else { return Report(step: nil, name: name, edits: []) }
      return try shell.change(arguments) {
        let result: MergeResult = try document.checkIn(checkout, edited: edited, name: name)
        return Report(merge: result, name: name, edits: result.edits)
      }
    } catch let error as ScrapError where edited != checkout.bytes {
      keepsDraft = true
      throw ScrapError(error.code, error.description, hint: "your text is kept in \(draft)")
    }
  }
}
