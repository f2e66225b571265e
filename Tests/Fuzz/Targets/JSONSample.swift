/// A JSON value of so few keys and scalars that two sides' edits often meet.
struct JSONSample {
  private var key = ""
  /// A scalar, or a container's brackets.
  private var token: String
  private var children: [JSONSample] = []

  private var isContainer: Bool { token == "[]" || token == "{}" }

  static func container(_ choices: inout Choices, depth: Int) -> JSONSample {
    var sample = JSONSample(token: choices.pick(["[]", "{}"]))
    for _ in 0..<choices.below(5) { sample.insert(value(&choices, depth: depth + 1), &choices) }
    return sample
  }

  private static func value(_ choices: inout Choices, depth: Int) -> JSONSample {
    if depth < 4, choices.below(2) == 1 { return container(&choices, depth: depth) }
    let number = choices.below(8)
    return JSONSample(token: choices.pick(["\(number)", "\"s\(number)\"", "\"s\(number) t\"", "\(number).0", "null"]))
  }

  /// Adds, replaces or takes out a value at some depth, or puts back the one that was taken out last.
  mutating func edit(_ choices: inout Choices, holding held: inout JSONSample?) {
    let index = choices.below(children.count + 1)
    guard index < children.count else { return insert(held.take() ?? Self.value(&choices, depth: 2), &choices) }
    switch choices.below(children[index].isContainer ? 6 : 2) {
    case 0: held = children.remove(at: index)
    case 1:
      let other = Self.value(&choices, depth: 3)
      (children[index].token, children[index].children) = (other.token, other.children)
    default: children[index].edit(&choices, holding: &held)
    }
  }

  private mutating func insert(_ value: JSONSample, _ choices: inout Choices) {
    var child = value
    child.key = token == "{}" ? "\"\(choices.pick(["id", "name", "a", "b", "c"]))\":" : ""
    children.removeAll { !child.key.isEmpty && $0.key == child.key }
    children.insert(child, at: choices.below(children.count + 1))
  }

  func text(space: String) -> String {
    guard isContainer else { return key + token }
    let inside = children.map { space + $0.text(space: space) }.joined(separator: ",")
    return "\(key)\(token.prefix(1))\(inside)\(space)\(token.suffix(1))"
  }
}
