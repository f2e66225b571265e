extension ArraySlice<Markdown.Event> {
  /// The events before the end of the block or span that was entered just ahead of this slice.
  package var enclosed: ArraySlice<Markdown.Event> {
    var depth: Int = 1
    return prefix { event in
      switch event {
      case .enterBlock, .enterSpan: depth += 1
      case .leaveBlock, .leaveSpan: depth -= 1
      case .text: break
      }
      return depth > 0
    }
  }

  /// The block or span that starts at an index, with both its ends.
  package func element(at index: Int) -> ArraySlice<Markdown.Event> {
    self[index..<Swift.min(self[(index + 1)...].enclosed.endIndex + 1, endIndex)]
  }

  /// The bytes of the texts, one after another.
  package var textBytes: Bytes {
    flatMap { event in if case .text(let text) = event { text.bytes } else { Bytes()[...] } }
  }
}
