extension ImportResult: Reportable {
  func report(_ request: Request) throws -> Report {
    let counts: String = "\(report.noteCount.counting("note")) and \(report.attachmentCount.counting("attachment"))"
    let known: String = report.alreadyThereCount == 0 ? "" : "; \(report.alreadyThereCount) already there"
    let tagged: String = report.taggedCount == 0 ? "" : ", of which \(report.taggedCount) gained tags"
    let line: StyledText = "\(step.map { "Step \($0): " } ?? "", .dim)Imported \(counts)\(known)\(tagged)"
    let tally: Tally = report
    let fields: Fields = ["step": step, "name": name, "paths": paths, "report": tally]
    // A remark may be about a whole note or only a part of it, and its cause says which.
    let remarks: [RemarkRecord] = tally.guessed + tally.renamed + tally.leftOut
    return try Report(line, json: fields).previewing(preview)
      .noting("Not everything came in as it was:", if: !remarks.isEmpty).noting(Self.lines(for: remarks))
  }

  /// A line for each cause, with all that it is about.
  private static func lines(for remarks: [RemarkRecord]) -> [String] {
    let most: Int = 20
    var names: [String: [String]] = Dictionary(grouping: remarks, by: \.cause).mapValues { $0.map(\.name) }
    return remarks.compactMap { remark in
      names.removeValue(forKey: remark.cause).map {
        let more: String = $0.count > most ? "; and \($0.count - most) more, which --json lists" : ""
        return "  \($0.prefix(most).joined(separator: "; "))\(more): \(remark.cause)"
      }
    }
  }
}

extension ExportResult: Reportable {
  func report(_ request: Request) -> Report {
    Report(
      "Exported \(noteCount.counting("note")) and \(attachmentCount.counting("attachment")) to \(destination)",
      json: ["noteCount": noteCount, "attachmentCount": attachmentCount, "leftOut": leftOut, "sensitive": sensitive]
        as Fields
    ).noting(leftOut.lines(after: "Left out") + sensitive.lines(after: "Included"))
  }
}

extension [RemarkRecord] {
  /// A line for each remark, or one for many with the same cause.
  func lines(after verb: String) -> [String] {
    Dictionary(grouping: self, by: \.cause).sorted { $0.key < $1.key }.flatMap { cause, remarks in
      guard remarks.count > 10 else { return remarks.map { "\(verb) \($0)" } }
      let names: String = remarks.prefix(3).map(\.name).joined(separator: ", ")
      return ["\(verb) \(names) and \(remarks.count - 3) more, which --json lists: \(cause)"]
    }
  }
}
