extension BlameResult: Reportable {
  func report(_ request: Request) -> Report {
    Report(
      [.init(alignment: .right), .init(), .init(alignment: .right), .init(alignment: .right), .init()],
      rows: zip(1..., lines).flatMap { $1.rows(number: $0, byStep: request.input[.words]) },
      json: zip(1..., lines).map { number, line in
        Self.fields(line.passages.map(\.text).joined(), line.source)
          + ["line": number, "words": line.passages.map { Self.fields($0.text, $0.source) }]
      }
    ).noting("The note is empty.", if: lines.isEmpty)
  }

  private static func fields(_ text: String, _ source: Source?) -> Fields {
    ["text": text, "step": source?.step, "time": source?.time, "by": source?.by]
  }
}

extension BlameResult.Line {
  /// A row for each author's part of the line or, with `byStep`, for each step's.
  fileprivate func rows(number: Int, byStep: Bool) -> [[StyledText]] {
    var parts: [(text: String, source: BlameResult.Source?)] = []
    for passage in passages {
      let hasWords: Bool = passage.text.contains { $0.isLetter || $0.isNumber }
      if let last = parts.last, !byStep, last.source?.by == passage.source?.by || !hasWords {
        let isNewer: Bool = hasWords && passage.source?.time ?? .distantPast >= last.source?.time ?? .distantPast
        parts[parts.count - 1] = (last.text + passage.text, isNewer ? passage.source : last.source)
      } else {
        parts.append((passage.text, passage.source))
      }
    }
    guard parts.count > 1 || (byStep && parts.count == 1) else {
      return [Self.row(source, "\(number)", parts.first?.text ?? "")]
    }
    return parts.enumerated().map { place, part in
      let text: ArraySlice<UInt8> = Bytes(part.text.utf8)[...]
      return Self.row(
        part.source, place == 0 ? "\(number)" : "…", String(utf8: place == 0 ? text.trimmedAtEnd : text.trimmed))
    }
  }

  private static func row(_ source: BlameResult.Source?, _ number: String, _ text: String) -> [StyledText] {
    [
      source.map { StyledText($0.step, .cyan) } ?? StyledText("-", .dim), StyledText(source?.by ?? "", .green),
      StyledText(source?.time.brief ?? "", .dim), StyledText(number, .dim), StyledText(text),
    ]
  }
}
