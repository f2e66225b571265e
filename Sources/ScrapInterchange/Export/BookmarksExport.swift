/// Bookmarks in the Netscape format, which every browser imports.
enum BookmarksExport {
  static func make(_ job: ExportJob) throws -> ExportProduct {
    let entries: [(folders: [String], html: HTML)] = try job.mapShownNotes(job.notes) { note in
      guard let url = note.url else { throw ScrapError.notABookmark }
      // Other schemes are kept, since a browser may have a handler for them.
      guard !isScript(url) else { throw ScrapError.addressIsScript }
      let text: NoteText = try job.files.noteText(at: note.path)
      let flags: HTML = "\(" PRIVATE=\"1\"", if: text.isOn("private"))\(" TOREAD=\"1\"", if: text.isOn("toread"))"
      return (note.path.parent.components, try entry(for: note, url: url, flags: flags, limits: job.files.limits))
    }

    var html: HTML = """
      <!DOCTYPE NETSCAPE-Bookmark-file-1>
      <META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
      <META HTTP-EQUIV="Content-Security-Policy" CONTENT="default-src 'none'">
      <TITLE>Bookmarks</TITLE>
      <H1>\(text: job.title)</H1>
      <DL><p>

      """
    // Notes come in order of path, so all that a folder holds comes together.
    var open: [String] = []
    for entry in entries + [([], "")] {
      while !entry.folders.starts(with: open) {
        open.removeLast()
        html += "</DL><p>\n"
      }
      for folder in entry.folders[open.count...] { html += "<DT><H3>\(text: folder)</H3>\n<DL><p>\n" }
      open = entry.folders
      html += entry.html
    }
    return .file(html.bytes + "</DL><p>\n".utf8)
  }

  private static func entry(for note: Note, url: String, flags: HTML, limits: Limits) throws -> HTML {
    let description: String = try NoteBody(note, limits: limits).words
    let tags: String = note.tags.map { $0.replacingBytes(",", with: " ").singleSpaced }.joined(separator: ",")
    return """
      <DT><A HREF="\(text: url)" ADD_DATE="\(note.created.unixSeconds)" \
      LAST_MODIFIED="\(note.modified.unixSeconds)"\(" TAGS=\"\(text: tags)\"", if: !tags.isEmpty)\(flags)>\
      \(text: note.title.singleSpaced)</A>
      \("<DD>\(text: description)\n", if: !description.isEmpty)
      """
  }

  /// Browsers skip spaces and control characters when they read a scheme.
  private static func isScript(_ url: String) -> Bool {
    let letters: Bytes = url.utf8.filter { $0 > 32 }.map(\.asciiLowercased)
    return ["javascript:", "vbscript:", "data:"].contains { letters.starts(with: $0.utf8) }
  }
}
