/// Which steps are meant: those that meet every condition that is set.
///
/// ```swift
/// let tidying = try deck.history(matching: StepFilter(by: "tidy", since: .mark("draft")))
/// ```
public struct StepFilter: Hashable, Sendable {
  /// Keeps the steps that changed this file under any of its names. A deleted file goes by its last path.
  public var path: TreePath?
  /// Keeps the steps of this author. An empty name keeps those that name nobody.
  public var by: String?
  /// Keeps the steps that had not happened yet at this moment. For a date, each step's own time decides.
  public var since: Moment?
  /// Keeps the steps that had happened by this moment.
  public var until: Moment?

  /// A filter with some conditions. Without any, it keeps every step.
  public init(path: TreePath? = nil, by: String? = nil, since: Moment? = nil, until: Moment? = nil) {
    self.path = path
    self.by = by
    self.since = since
    self.until = until
  }
}
