/// Finds the element that has a mark, provided that no other has it too.
struct Owners<Mark: Hashable> {
  /// A mark that several elements have maps to -1.
  private var indices: [Mark: Int] = [:]

  init(_ marks: [Mark?] = []) {
    for (index, mark) in marks.enumerated() {
      if let mark { add(mark, of: index) }
    }
  }

  mutating func add(_ mark: Mark, of index: Int) {
    if let earlier = indices.updateValue(index, forKey: mark), earlier != index { indices[mark] = -1 }
  }

  func contains(_ mark: Mark) -> Bool { indices[mark] != nil }

  func only(_ mark: Mark) -> Int? { indices[mark].flatMap { $0 < 0 ? nil : $0 } }
}
