@_exported import ScrapFiles

/// A named edit to a document's files.
///
/// ```swift
/// struct AddCard: Command {
///   var card: Card
///   var name: String { "Add \(card.title)" }
///   func perform(on files: inout FileTree) throws { try files.encode(card, to: "cards/\(card.id).json") }
/// }
/// ```
///
/// A command needs no undo code: the document records what it did to the files. It should do nothing else, because it
/// is run again if another program changes those files before they are saved.
public protocol Command {
  /// What the command does, as history shows it.
  var name: String { get }

  /// Makes the change. If this throws, nothing is changed.
  func perform(on files: inout FileTree) throws
}
