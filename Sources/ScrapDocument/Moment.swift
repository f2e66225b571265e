/// A point in a document's history.
public enum Moment: Hashable, Sendable {
  /// Before the oldest step that history holds.
  case start
  /// Just after a step.
  case step(Step.ID)
  /// Where a mark of this name was last set.
  case mark(String)
  /// Just before the first step that was made after this time.
  case date(Date)
}
