extension FileListResult: Reportable {
  func report(_ request: Request) -> Report { Report(listing: files) }
}

extension AttachmentListResult: Reportable {
  func report(_ request: Request) -> Report { Report(listing: files).noting("No attachments.", if: files.isEmpty) }
}

extension ExtractionResult: Reportable {
  func report(_ request: Request) -> Report {
    Report("Extracted \(path) to \(destination)", json: ["path": path.description, "destination": destination])
  }
}

extension ContentResult: Reportable {
  /// A file's exact bytes. A terminal and JSON get its text instead.
  func report(_ request: Request) -> Report {
    var report = Report(json: ["path": path, "size": content.size, "text": try text()] as Fields) { _ in
      StyledText.lines(of: try text())
    }
    report.content = content
    return report
  }

  private func text() throws -> String {
    let text: String = TextEncoding.text(of: try bytes())
    guard Note.isNote(path) || !text.utf8.contains(0) else {
      throw ScrapError(.invalid, "\(path) is not text", hint: "send its bytes to a file or a pipe, without --json")
    }
    return text
  }
}

extension Report {
  /// Files with their sizes.
  fileprivate init(listing files: [FileRecord]) {
    func row(_ file: FileRecord) -> [StyledText] {
      [StyledText(file.size?.asSize ?? "link", .dim), "\(file.path)\(file.linkTarget.map { " → " + $0 } ?? "")"]
    }
    func fields(_ file: FileRecord) -> Fields {
      ["path": file.path, "name": file.path.name, "size": file.size ?? 0, "modified": file.modified]
    }
    self.init([.init(alignment: .right), .init()], rows: files.map(row), json: files.map(fields))
  }
}
