import class Foundation.JSONSerialization

@testable import ScrapHistory
@testable import ScrapInterchange
@testable import ScrapNotes

extension FuzzTarget {
  static let merges = [delta, merge, structure, jsonMerge, jsonEdits]

  private static let delta = FuzzTarget(
    "delta", seeds: { [Bytes(list.utf8) + [0x1E] + Delta.encode(Bytes("new\n\(list)".utf8), from: Bytes(list.utf8))] },
    body: { input in
      let fields = input.fields(2)
      for size in [fields[0].count, fields[0].count + 4] {
        try check(Delta.apply(fields[1], to: fields[0], size: size)?.count ?? size == size, "a result has its size")
      }
      let delta = Delta.encode(input, from: fields[0])
      try check(Delta.apply(delta, to: fields[0], size: input.count) == input, "a delta gives its target back")
    })

  private static let merge = FuzzTarget(
    "merge", texts: [list, "top\n" + list, list + "end"], ["a b c\r\nd\r\n", "a B c\r\nd\r\n", "d\r\na b C\r\n"],
    ["tags: [a, b]\n", "tags: [b, c]\n", "tags: [a, b, d]\n"],
    ["[1, 2]", "[0, 1, 2]", "[1, 3]"].map { "---\nk: {a: '\($0)'}\nl:\n- \($0)\n---\n# A\n```json\n\($0)\n```\n" },
    ["", " x='1'", " x='2'"].map { "<?xml?>\n<!-- c -->\n<a\($0)>\n<b/>\n</a>\n" }
  ) { input in
    let fields = input.fields(3)
    let merge = TextMerge(base: fields[0], ours: fields[1], theirs: fields[2])
    _ = (merge.text(.both), TextDiff(from: fields[0], to: fields[1]))
    try check(merge.clashes.count == merge.conflicts.count, "each conflict has its two versions")
    try check(!merge.isClean || merge.text(.ours) == merge.text(.theirs), "a clean merge has one result")
  }

  /// The merge's own checks of YAML and XML, held against libyaml and libxml2.
  private static let structure = FuzzTarget(
    "structure",
    texts: [("x", "1", ""), ("x y", "1", "n: 1\n"), ("x", "2", "")].map {
      "---\na: [\($0), 'b', {c: d}]\ne: &f \"g \($1)\"\nh:\n  - i: *f\n    j: |\n      k\n\($2)l: m # o\n---\ntext\n"
    },
    [("x", "1"), ("x y", "1"), ("x", "2")].map {
      "<a>\n<!-- \($0) -->\n<b c='\($1)' d=\"e\">\n\($0) &amp;<![CDATA[<]]>\n</b>\n<f/>\n</a>\n"
    }
  ) { input in
    let texts = input.fields(3)
    func isYAML(_ text: Bytes) -> Bool {
      let head = FrontMatter(in: text, limits: options.limits)
      return head.range != nil && head.problem == nil && Set(head.entries.map(\.key)).count == head.entries.count
    }
    func hasKeys(_ text: Bytes) -> Bool { !FrontMatter(in: text, limits: options.limits).entries.isEmpty }
    func isXML(_ text: Bytes) -> Bool { MarkupParser.events(in: String(utf8: text), isHTML: false) != nil }
    let merge = TextMerge(base: texts[0], ours: texts[1], theirs: texts[2])
    let results = [TextMerge.Choice.ours, .theirs, .both].map(merge.text)
    guard texts.joined().allSatisfy({ (32...126).contains($0) || $0 == 10 }) else { return }
    if texts[1...].allSatisfy({ isYAML($0) && hasKeys($0) }) {
      try check(results.allSatisfy(isYAML), "YAML stays YAML")
    }
    if texts[1...].allSatisfy(isXML) { try check(results.allSatisfy(isXML), "XML stays XML") }
  }

  private static let jsonMerge = FuzzTarget(
    "json-merge",
    texts: [
      #"{"cards":[{"id":1,"x":0},{"id":2,"x":0}],"tags":["a"]}"#,
      #"{"cards":[{"id":2,"x":1.0e2},{"id":1,"x":0}],"tags":["a","\u00e9"]}"#,
      #"{"cards":[{"id":2,"x":0,"y":null}],"tags":[],"old":[{"id":1,"x":0}]}"#,
    ],
    ["[\n [0, 0],\n {\"name\": \"a\"}\n]\n", "[\n [0, 1],\n {\"name\": \"a b\"}\n]\n", "[[2,0],[2,0],true]"],
    ["", #"{"a":[1,{"b":"\ud83d\ude00"}]}"#, #"{"a":[{"b":"c"}],"d":-0.5}"#]
  ) { try checkJSONMerge(of: $0.fields(3)) }

  /// Few changed bytes leave JSON valid, so here the input chooses a value and each side's edits of it.
  private static let jsonEdits = FuzzTarget(
    "json-edits",
    seeds: {
      var random = SeededGenerator(seed: 1)
      return (0..<20).map { _ in random.bytes(120) }
    },
    body: { input in
      var choices = Choices(rest: input[...])
      let plans = (0..<2).map { _ in Choices(rest: choices.take(30)) }
      let base = JSONSample.container(&choices, depth: 0)
      let sides: [String] = plans.map { plan in
        var (plan, side, held) = (plan, base, JSONSample?.none)
        let space = plan.pick(["", "", " ", "\n"])
        for _ in 0...plan.below(4) { side.edit(&plan, holding: &held) }
        return side.text(space: space)
      }
      try checkJSONMerge(of: ([base.text(space: "")] + sides).map { Bytes($0.utf8) })
    })

  private static func checkJSONMerge(of texts: [Bytes]) throws {
    let merge = TextMerge(base: texts[0], ours: texts[1], theirs: texts[2])
    var vocabulary = Vocabulary()
    let trees = texts.map { JSONTree($0[...], vocabulary: &vocabulary) }
    guard let ours = trees[1], let theirs = trees[2], texts[0].first.map({ $0 < 0x80 }) ?? true else { return }
    func scalars(_ tree: JSONTree?) -> Set<Int> { Set(tree?.root.leaves.map(\.number) ?? []) }
    func repeatsKey(_ tree: JSONTree) -> Bool { tree.nodes.contains(where: \.repeatsKey) }
    func isJSON(_ text: Bytes) -> Bool { (try? JSONSerialization.jsonObject(with: Data(text))) != nil }
    for (choice, side) in [(TextMerge.Choice.ours, ours), (.theirs, theirs), (.both, ours)] {
      let text = merge.text(choice)
      guard let result = JSONTree(text[...], vocabulary: &vocabulary) else { throw Violation(law: "JSON stays JSON") }
      try check(isJSON(text) || !texts[1...].allSatisfy(isJSON), "Foundation reads it too")
      try check(!repeatsKey(result) || repeatsKey(ours) || repeatsKey(theirs), "no key comes twice")
      try check(scalars(result).isSubset(of: scalars(ours).union(scalars(theirs))), "no value is made up")
      try check(scalars(side).subtracting(scalars(trees[0])).isSubset(of: scalars(result)), "no new value is lost")
    }
    let swapped = TextMerge(base: texts[0], ours: texts[2], theirs: texts[1])
    try check(merge.canKeepBoth == merge.isClean && merge.joinedLines.isEmpty, "JSON is not merged as prose")
    try check(!merge.isClean || merge.text(.ours) == merge.text(.theirs), "a clean merge has one result")
    try check(merge.text(.ours) == swapped.text(.theirs), "it does not matter which side is ours")
  }
}
