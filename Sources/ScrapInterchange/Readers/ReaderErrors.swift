// The wording of what the readers refuse.
extension ScrapError {
  static func nestedTooDeeply(_ file: String) -> ScrapError {
    ScrapError(.limitExceeded, "\(file) has elements nested more than \(MarkupParser.deepest) deep")
  }
}
