import ScrapDocument

/// A word to learn. Each card is one JSON file, so edits to different cards never meet.
struct Card: Codable {
  var front: String
  var back: String
  /// How many times in a row it was known.
  var streak: Int = 0
}

struct AddCard: Command {
  var card: Card
  var name: String { "Add \(card.front)" }

  func perform(on files: inout FileTree) throws {
    try files.encode(card, to: files.uniquePath(for: "cards/\(card.front).json"))
  }
}

struct Review: Command {
  var path: TreePath
  var wasKnown: Bool
  var name: String { "Review \(path.stem)" }

  func perform(on files: inout FileTree) throws {
    var card: Card = try files.decode(Card.self, from: path)
    card.streak = wasKnown ? card.streak + 1 : 0
    try files.encode(card, to: path)
  }
}

extension Document {
  func cards() throws -> [Card] {
    try read { files in try files.contents(of: "cards").map { try files.decode(Card.self, from: $0) } }
  }
}
