/// Reads an input as decisions. Past its end, each takes the first alternative.
struct Choices {
  var rest: ArraySlice<UInt8>

  mutating func below(_ bound: Int) -> Int { Int(rest.popFirst() ?? 0) % bound }

  mutating func pick<Element>(_ elements: [Element]) -> Element { elements[below(elements.count)] }

  mutating func take(_ count: Int) -> ArraySlice<UInt8> {
    defer { rest = rest.dropFirst(count) }
    return rest.prefix(count)
  }
}
