extension CreationResult: Reportable {
  func report(_ request: Request) -> Report {
    guard let stepCount else { return Report("Made \(path)", json: ["path": path, "id": id]) }
    return Report(
      "Made \(path), with \(stepCount.counting("step")) from git",
      json: ["path": path, "id": id, "steps": stepCount] as Fields)
  }
}

extension PackResult: Reportable {
  func report(_ request: Request) -> Report {
    let fields: Fields = [
      "path": path, "files": fileCount, "size": size, "archiveSize": archiveSize, "steps": stepCount,
      "leftOut": leftOut, "sensitive": sensitive,
    ]
    let place: String = path == Verb.pipe ? "standard output" : path
    let history: String = includesHistory ? stepCount.counting("step") + " of history" : "no history"
    return Report(
      "Packed \(fileCount.counting("file")) (\(size.asSize)) with \(history) into \(place) (\(archiveSize.asSize))",
      json: fields
    ).aside(if: path == Verb.pipe).noting(leftOut.map { "Left out \($0)" }).noting(sensitive.lines(after: "Included"))
  }
}

extension UnpackResult: Reportable {
  func report(_ request: Request) -> Report {
    Report(
      "Unpacked \(fileCount.counting("file")) (\(size.asSize)) into \(path)",
      json: ["path": path, "files": fileCount, "size": size] as Fields)
  }
}

extension InfoResult: Reportable {
  func report(_ request: Request) -> Report {
    let rows: KeyValuePairs<String, String> = [
      "Title": title,
      "Type": "\(type) (\(form))",
      "Id": id,
      "Created": created.localTime,
      "Notes": "\(noteCount) (\(noteSize.asSize)), of which \(bookmarkCount.counting("bookmark"))",
      "Items": "\(itemCount), of which \(doneCount) done",
      "Attachments": "\(attachmentCount) (\(attachmentSize.asSize))",
      "History": "\(stepCount.counting("step")) (\(historySize.asSize))",
    ]
    let fields: Fields = [
      "title": title, "type": type, "form": form, "id": id, "created": created, "notes": noteCount,
      "bookmarks": bookmarkCount, "items": itemCount, "done": doneCount, "attachments": attachmentCount,
      "steps": stepCount, "historySize": historySize, "uncovered": uncovered,
    ]
    let lines: [(key: String, value: String)] =
      Array(rows) + gaps.enumerated().map { ($0 == 0 ? "Not covered" : "", $1) }
    return Report(
      [.init(), .init()], rows: lines.map { [StyledText($0.key, .dim), StyledText($0.value)] }, json: fields)
  }

  /// A line for each reason why files could not be brought back, with the largest of them.
  private var gaps: [String] {
    let reasons: KeyValuePairs<Document.UncoveredFile.Reason, String> = [
      .tooLarge: "over copyFileLimit", .noRoom: "beyond copyTotalLimit", .notCopied: "with no copy in the cache",
      .ignored: "ignored",
    ]
    return reasons.compactMap { reason, words in
      let files: [Uncovered] = uncovered.filter { $0.reason == reason.description }.sorted { $0.size > $1.size }
      guard !files.isEmpty else { return nil }
      let names: String = files.prefix(3).map(\.path.description).joined(separator: ", ")
      return "\(files.count.counting("file")) \(words): \(names)\(files.count > 3 ? " and more" : "")"
    }
  }
}

extension VerificationResult: Reportable {
  func report(_ request: Request) -> Report {
    let fields: Fields = ["problems": problems, "warnings": warnings, "files": fileCount, "steps": stepCount]
    var report: Report
    if problems.isEmpty {
      report = Report(
        "\(path) is sound: \(fileCount.counting("file")) and \(stepCount.counting("step")) checked", json: fields)
    } else {
      report = Report(json: fields).noting(problems)
      report.failure = ScrapError(
        .damaged, "\(path) has \(problems.count.counting("problem"))",
        hint: "\"scrap-pkg repair\" saves what can be saved into a new document")
    }
    report.warnings = warnings
    return report
  }
}

extension RepairResult: Reportable {
  func report(_ request: Request) -> Report {
    Report(
      "Saved \(fileCount.counting("file")) into \(path)",
      json: ["path": path, "files": fileCount, "losses": losses] as Fields
    ).noting(losses)
  }
}

extension GitSetupResult: Reportable {
  func report(_ request: Request) -> Report {
    Report(
      "Git now merges \(path) with Scrap. Commit .gitattributes and .gitignore, and run this in each clone.",
      json: ["path": path])
  }
}

extension GitMergeResult: Reportable {
  func report(_ request: Request) -> Report {
    let numbers: String = joinedLines.map(String.init).joined(separator: ", ")
    let lines: String = (joinedLines.count == 1 ? "line " : "lines ") + numbers
    return Report(json: ["path": path])
      .noting("Joined both sides' edits within \(lines) of our version. Check the result.", if: !joinedLines.isEmpty)
  }
}
