import ScrapDocument

/// A word to learn. Each card is one JSON file, so edits to different cards never meet.
struct Card: Codable {
  var id: Int
  var front: String
  var back: String
  /// How many times in a row it was known.
  var streak: Int = 0

  var path: TreePath { "cards/\(id).json" }
}

struct AddCard: Command {
  var card: Card
  var name: String { "Add \(card.front)" }

  func perform(on files: inout FileTree) throws { try files.encode(card, to: card.path) }
}

struct Review: Command {
  var card: Card
  var wasKnown: Bool
  var name: String { "Review \(card.front)" }

  func perform(on files: inout FileTree) throws {
    var stored: Card = try files.decode(Card.self, from: card.path)
    stored.streak = wasKnown ? stored.streak + 1 : 0
    try files.encode(stored, to: card.path)
  }
}

extension Document {
  func cards() throws -> [Card] {
    try read { files in try files.paths(in: "cards").map { try files.decode(Card.self, from: $0) } }
  }
}
