/// How one file differs between two states.
package struct FileDiff: Codable, Sendable {
  package enum Kind: String, Codable, Sendable {
    /// Both sides are text, and the hunks say what changed.
    case text
    /// Only the path changed.
    case renamed
    /// Only the permissions changed.
    case permissions
    /// A side is a link, or cannot be read as text.
    case other
  }

  /// The file as it was, or `nil` if it is new.
  package let old: FileRecord?
  /// The file as it is, or `nil` if it is gone.
  package let new: FileRecord?
  package let kind: Kind
  package let hunks: [DiffHunk]

  /// Reads the texts at once, while they are there.
  init(_ difference: FileDifference) throws {
    old = difference.edit.before.map(FileRecord.init)
    new = difference.edit.after.map(FileRecord.init)
    if let entry = difference.oldEntry, try difference.newEntry?.hasSameContent(as: entry) == true {
      kind = difference.edit.isMove ? .renamed : .permissions
      hunks = []
    } else if let before = Self.text(of: difference.edit.before), let after = Self.text(of: difference.edit.after) {
      kind = .text
      hunks = TextDiff(from: before, to: after).hunks.map(DiffHunk.init)
    } else {
      kind = .other
      hunks = []
    }
  }

  /// A side's text in UTF-8, which is empty if there is no file, and `nil` if the file is not text.
  private static func text(of side: PlacedEntry?) -> Bytes? {
    guard let side else { return [] }
    guard let bytes = try? side.text() else { return nil }
    return TextEncoding(detecting: bytes).decode(bytes)
  }
}

/// A hunk of a `TextDiff`, in a form that can be encoded.
package struct DiffHunk: Codable, Equatable, Sendable {
  package struct Line: Codable, Equatable, Sendable {
    package enum Kind: String, Codable, Sendable { case context, removed, added }

    package let kind: Kind
    /// The line with its line end, which only a text's last line can lack. The changed words are marked.
    package let spans: [TextSpan]
  }

  /// The lines that the hunk covers in each text, counted from 0.
  package let old: Range<Int>
  package let new: Range<Int>
  package let lines: [Line]

  package init(_ hunk: TextDiff.Hunk) {
    old = hunk.old
    new = hunk.new
    lines = hunk.lines.map { line in
      let kind: Line.Kind =
        switch line.kind {
        case .context: .context
        case .removed: .removed
        case .added: .added
        }
      return Line(kind: kind, spans: TextSpan.cutting(line.bytes, at: line.changedWords))
    }
  }
}

/// What a step changed, or how two copies differ.
package struct DiffResult: VerbResult {
  package let step: StepRecord?
  package let files: [FileDiff]
}
