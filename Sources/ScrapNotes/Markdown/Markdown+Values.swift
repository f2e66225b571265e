extension Markdown {
  /// What `> [!kind]` says of its quote.
  package struct Callout: Equatable {
    package enum Fold { case open, closed }

    /// The colours that Obsidian gives to the kinds.
    package enum Tone: String { case note, tip, success, warning, danger, example, quote }

    private static let tones: [(tone: Tone, kinds: Set<String>)] = [
      (.tip, ["tip", "hint", "important", "abstract", "summary", "tldr"]), (.success, ["success", "check", "done"]),
      (.warning, ["warning", "caution", "attention", "question", "help", "faq"]),
      (.danger, ["danger", "error", "bug", "failure", "fail", "missing"]), (.example, ["example"]),
      (.quote, ["quote", "cite", "details"]),
    ]

    /// In lower case.
    package var kind: String
    /// How it is shown at first, or `nil` if it cannot be folded.
    package var fold: Fold?

    package var tone: Tone { Self.tones.first { $0.kinds.contains(kind) }?.tone ?? .note }

    /// The title of one that has none of its own.
    package var name: String { kind.prefix(1).uppercased() + kind.dropFirst() }
  }

  package struct Formula: Equatable {
    /// Without the dollar signs.
    package var tex: String
    /// Whether it is set off from the text, as between `$$`.
    package var isDisplay: Bool
  }

  /// What only HTML can say of some words. The raw value is the name of the tag.
  package enum Styling: String {
    case keyboard = "kbd"
    case lowered = "sub"
    case raised = "sup"
    case underlined = "u"
    case small
  }
}
