/// Three people use one document while a sync tool carries its files between them.
private struct Simulation {
  private static let secret: TreePath = "Secret.md"

  private let machines: [Machine]
  private var tool: SyncTool
  private var random: SeededGenerator
  private var counter = 0
  /// The steps that commands made, and the word that each one added, if it did.
  private var made: [Step.ID: String?] = [:]
  private var handEdits: Set<Bytes> = []
  /// Words that someone wrote and nobody has removed, and those that each machine has ever had.
  private var living: Set<String> = []
  private var seen: [Set<String>] = [[], [], []]
  private var isForgotten = false
  /// The steps about the secret that `forget` could not see, because their bundle was on its way.
  private var unforgotten: Set<Step.ID> = []

  init(seed: Int) throws {
    let first = try Machine(["A.md": "# A\nfirst\n", "B.md": "# B\nsecond\n", "attachments/map.png": "map"])
    machines = try [first, Machine(copying: first), Machine(copying: first)]
    for machine in machines { try machine.document.refresh() }
    (tool, random) = (try SyncTool(machines), SeededGenerator(seed: seed))
  }

  mutating func run(actions: Int) throws {
    let eagerness = random.pick([3, 8, 20])
    for _ in 0..<actions {
      try act(on: random.below(3))
      try deliver(random.below(eagerness))
    }
    try forget()
    repeat {
      while !tool.isIdle { try deliver(8) }
      for number in machines.indices { try look(number) }
      if tool.isIdle && !unforgotten.isEmpty {
        try #require(try machines[0].document.forget([Self.secret]).map(\.id).contains(where: unforgotten.contains))
        unforgotten = []
        try tool.scan(0)
      }
      if tool.isIdle { try resolve(on: random.below(3)) }
    } while !tool.isIdle
    try checkAtRest()
  }

  private mutating func deliver(_ count: Int) throws {
    for _ in 0..<count {
      guard let number = try tool.deliver(using: &random) else { return }
      seen[number].formUnion(try words(on: number))
      if random.below(5) == 0 { try look(number) }
    }
  }

  private mutating func look(_ number: Int) throws {
    try machines[number].document.refresh()
    try tool.scan(number)
  }

  private mutating func act(on number: Int) throws {
    let (machine, texts) = (machines[number], try machines[number].texts)
    let notes = texts.keys.filter { $0.extension == "md" && !$0.name.contains("conflict") && $0 != Self.secret }
      .sorted()
    let note = notes.isEmpty ? "A.md" : random.pick(notes)
    let action = notes.isEmpty ? 0 : random.below(40)
    tool.note("\(number) does \(action) to \(note)")
    switch action {
    case 0..<12: try addLine(to: note, on: number)
    case 12..<14: try addLine(to: "Note \(counter).md", on: number)
    case 14: for _ in 0..<17 { try addLine(to: note, on: number) }
    case 15..<19:
      let text = withNewLine(texts[note] ?? "").text
      try machine.editByHand(text, at: note)
      handEdits.insert(Bytes(text.utf8))
      if random.below(2) == 0 { try machine.document.refresh() }
    case 19..<21: try record(machine.move(note, to: "Moved \(newWord(isLiving: false)).md"))
    case 21: try removingWords(on: number) { try [machine.delete(note)].compactMap(\.self) }
    case 22..<24:
      let word = newWord(isLiving: false)
      try record(machine.write(word, to: "attachments/map.png"))
    case 24..<30: try turnBack(on: number, isRedo: action > 27)
    case 30..<35: try resolve(on: number)
    case 35..<39 where !isForgotten:
      let text = try (machines[0].texts[Self.secret] ?? "") + "hush \(newWord(isLiving: false))\n"
      unforgotten.insert(try #require(try machines[0].write(text, to: Self.secret)).id)
      try tool.scan(0)
    default: try forget()
    }
    seen[number].formUnion(try words(on: number))
    try tool.scan(number)
  }

  private mutating func newWord(isLiving: Bool) -> String {
    counter += 1
    if isLiving { living.insert("word\(counter)") }
    return "word\(counter)"
  }

  private mutating func withNewLine(_ text: String) -> (text: String, word: String) {
    var lines = text.split(separator: "\n").map(String.init)
    let word = newWord(isLiving: true)
    lines.insert(word, at: random.below(lines.count + 1))
    return (lines.map { $0 + "\n" }.joined(), word)
  }

  private mutating func addLine(to note: TreePath, on number: Int) throws {
    let (text, word) = withNewLine(try machines[number].texts[note] ?? "")
    record(try machines[number].document.perform(word) { try $0.write(text, to: note) }, word: word)
  }

  private mutating func record(_ step: Step?, word: String? = nil) { if let step { made[step.id] = .some(word) } }

  private func words(on number: Int) throws -> Set<String> {
    Set(try machines[number].texts.values.flatMap { $0.split(whereSeparator: \.isWhitespace).map(String.init) })
  }

  private mutating func removingWords(on number: Int, _ body: () throws -> [Step]) throws {
    let before = try words(on: number)
    for step in try body() { record(step) }
    living.subtract(try before.subtracting(words(on: number)))
  }

  private mutating func turnBack(on number: Int, isRedo: Bool) throws {
    let document = try machines[number].document
    guard let step = try isRedo ? document.history().nextRedo : document.history().nextUndo, made[step.id] != nil else {
      return
    }
    do {
      try removingWords(on: number) { try isRedo ? document.redo() : document.undo() }
    } catch let error as ScrapError where [.conflict, .notFound, .damaged].contains(error.code) {
      return
    }
    guard let word = made[step.id] ?? nil else { return }
    // A conflict copy may still hold it.
    living.remove(word)
    if !seen[number].contains(word) {
      try fail("\(step.name) was undone on \(number), where it never arrived", on: number)
    }
  }

  private mutating func resolve(on number: Int) throws {
    let before = try words(on: number)
    record(try machines[number].document.resolveConflictCopies().step)
    if case let lost = try before.subtracting(words(on: number)).intersection(living), !lost.isEmpty {
      try fail("resolving on \(number) lost \(lost)", on: number)
    }
    try tool.scan(number)
  }

  private mutating func forget() throws {
    guard try machines[0].texts[Self.secret] != nil else { return }
    try machines[0].delete(Self.secret)
    unforgotten.subtract(try machines[0].document.forget([Self.secret]).map(\.id))
    isForgotten = true
    try tool.scan(0)
  }

  private func checkAtRest() throws {
    let steps = try machines[0].steps
    func outline(_ steps: [Step]) -> [String] { steps.map { "\($0.label) \($0.id) \($0.paths)" } }
    for machine in machines {
      let (files, first) = try (machine.allFiles, machines[0].allFiles)
      if files != first { try fail("\(Set(files.keys).union(first.keys).filter { files[$0] != first[$0] }) differ") }
      if case let difference = try outline(machine.steps).difference(from: outline(steps)), !difference.isEmpty {
        try fail("the histories differ: \(Array(difference))")
      }
      if try machine.holds("hush") { try fail("forgotten text is still there") }
    }
    #expect(try Document.verify(at: machines[0].path).problems == [])
    if !Set(made.keys).isSubset(of: steps.map(\.id)) { try fail("a step was lost") }
    if case let lost = try living.subtracting(words(on: 0)), !lost.isEmpty { try fail("\(lost) was lost") }

    // Nothing tells a late arrival from a hand edit where a file has been the same way twice, as it has after an undo.
    var turned = Set(steps.filter { $0.kind == .undo || $0.kind == .redo }.flatMap(\.paths))
    // Nor where the sync tool brings back a file that one side had removed.
    var vacated: Set<TreePath> = []
    for step in steps {
      for (path, value) in step.changes.flatMap(\.outcomes).map({ ($0.path, $0.value) }) {
        if value == nil { vacated.insert(path) }
        if value != nil && step.kind == .outside && vacated.contains(path) { turned.insert(path) }
      }
    }
    var unlisted = Set(handEdits.map { Digest(of: $0) })
    for step in steps where step.kind == .outside {
      for change in step.changes where change.isAboutFile && turned.isDisjoint(with: change.versions.map(\.path)) {
        if change.versions.contains(where: { $0.path.name.contains("conflict") }) { continue }
        if change.after?.digest.flatMap({ unlisted.remove($0) }) == nil {
          try fail("step \(step.label) lists a change of \(change.versions.map(\.path)) again")
        }
      }
    }
  }

  private func fail(_ message: String, on number: Int = 0) throws {
    let steps = try machines[number].steps.map { step in
      let changes = step.changes.filter(\.isAboutFile).map { change in
        [change.before, change.after].map { $0.map { "\($0.path) \($0.digest.brief)" } ?? "-" }
      }
      return "\(step.label) \(step.kind) \(step.name) \(changes)"
    }
    throw ScrapError(.invalid, ([message] + tool.log + steps).joined(separator: "\n"))
  }
}

@Suite struct SyncSimulationTests {
  /// `SCRAP_SYNC_SEEDS=0-299` runs others.
  static let seeds = Seeds.from("SCRAP_SYNC_SEEDS", else: [0, 1, 2, 5, 461])

  @Test(arguments: seeds) func threeCopiesAgreeAtRestAndLoseNothing(seed: Int) throws {
    try Step.ID.$source.withValue(SeededIDs(seed: -seed)) {
      var simulation = try Simulation(seed: seed)
      try simulation.run(actions: 30)
    }
  }
}
