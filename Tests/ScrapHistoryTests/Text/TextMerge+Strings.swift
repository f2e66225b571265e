import ScrapFiles

extension TextMerge {
  init(_ base: String, _ ours: String, _ theirs: String) {
    self.init(base: Bytes(base.utf8), ours: Bytes(ours.utf8), theirs: Bytes(theirs.utf8))
  }

  func string(_ choice: Choice) -> String { String(utf8: text(choice)) }
}
