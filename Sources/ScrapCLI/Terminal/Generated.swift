/// Elements that are made whenever they are read, so that a long listing is never in memory as a whole.
struct Generated<Element: Sendable>: RandomAccessCollection, Sendable {
  let startIndex: Int = 0
  let endIndex: Int
  private let make: @Sendable (Int) -> Element

  init(count: Int, _ make: @escaping @Sendable (Int) -> Element) {
    endIndex = count
    self.make = make
  }

  init(_ elements: [Element]) { self.init(count: elements.count) { elements[$0] } }

  subscript(index: Int) -> Element { make(index) }

  /// The indices, in parts that are worth a worker's while.
  var stretches: [Range<Int>] { stride(from: 0, to: count, by: 256).map { ($0..<count).prefix(256) } }
}
