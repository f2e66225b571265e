/// Who wrote each line of a note.
package struct BlameResult: VerbResult {
  /// As much of a step as a line needs.
  package struct Source: Codable, Equatable, Sendable {
    /// The step's label.
    package let step: String
    /// The name of a `Step.Kind`.
    package let kind: String
    package let time: Date
    package let by: String?

    init(_ step: Step) {
      self.step = step.label
      kind = step.kind.description
      time = step.time.wholeSeconds
      by = step.by
    }
  }

  package struct Passage: Codable, Sendable {
    package let text: String
    /// `nil` for what is older than history.
    package let source: Source?
  }

  package struct Line: Codable, Sendable {
    /// The step that last changed the line.
    package let source: Source?
    package let passages: [Passage]
  }

  package let lines: [Line]

  init(_ blamed: [BlamedLine]) {
    lines = blamed.map { line in
      Line(
        source: line.step.map(Source.init),
        passages: line.passages.map { Passage(text: $0.text, source: $0.step.map(Source.init)) })
    }
  }
}
