/// A stretch of a text that differs between two versions, with some lines around it.
public struct Hunk: Hashable, Codable, Sendable {
  /// One line of either version, or of both.
  public struct Line: Hashable, Codable, Sendable {
    /// The line's number in the old text, from 1, or `nil` if it was added.
    public let oldNumber: Int?
    /// The line's number in the new text, from 1, or `nil` if it was removed.
    public let newNumber: Int?
    /// The line, without its end.
    public let text: String
  }

  /// The lines in the order of a unified diff.
  public let lines: [Line]

  fileprivate init(_ hunk: TextDiff.Hunk) {
    var old: Int = hunk.old.lowerBound
    var new: Int = hunk.new.lowerBound
    lines = hunk.lines.map { line in
      if line.kind != .added { old += 1 }
      if line.kind != .removed { new += 1 }
      let end: Int = line.bytes.suffix(2) == [0x0D, 0x0A] ? 2 : line.bytes.last == 0x0A ? 1 : 0
      return Line(
        oldNumber: line.kind == .added ? nil : old, newNumber: line.kind == .removed ? nil : new,
        text: String(utf8: line.bytes.dropLast(end)))
    }
  }
}

extension FileDifference {
  /// How the file's text changed, or `nil` if it is not text.
  ///
  /// ```swift
  /// for difference in try deck.differences(in: deck.step(labelled: "12").id) {
  ///   for line in try difference.hunks()?.flatMap(\.lines) ?? [] where line.oldNumber == nil { print(line.text) }
  /// }
  /// ```
  ///
  /// - Parameter context: How many unchanged lines to give around each change.
  /// - Returns: The hunks in order, and none for a file that only moved.
  /// - Throws: `ScrapError` with the code `notFound` or `damaged` if history lacks either version.
  public func hunks(context: Int = 3) throws -> [Hunk]? {
    if let before = edit.before, try edit.after?.entry.hasSameContent(as: before.entry) == true { return [] }
    let texts: [Bytes] = try [edit.before, edit.after].compactMap { file in
      guard let file else { return [] }
      return try file.text().flatMap(TextFile.init).map { Bytes($0.content) }
    }
    return texts.count == 2 ? TextDiff(from: texts[0], to: texts[1], context: context).hunks.map(Hunk.init) : nil
  }
}
