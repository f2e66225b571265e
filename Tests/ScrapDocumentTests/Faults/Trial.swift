/// A document with a write ahead of it, which can be put back to that moment and held to the promises of a save.
struct Trial {
  /// What a user can tell of a document.
  struct State: Equatable {
    var files: [TreePath: Digest?] = [:]
    var steps: [String] = []
  }

  private struct Broken: Error { let promise: String }
  private final class Examined { var isWhole: [[[String]]: Bool] = [:] }

  private let examined = Examined()
  private(set) var faults: Faults
  private(set) var before = State()
  private(set) var after = State()
  private let write: Write
  private let setting: Setting
  private var start: DiskModel?
  private var cache: [String: Bytes] = [:]

  var path: String { faults.disk + "/Doc" }

  init(_ write: Write, _ setting: Setting = Setting()) throws {
    (self.write, self.setting, faults) = (write, setting, try Faults())
    faults.hasHardLinks = setting.hasHardLinks
    var files = try FileTree(["Tea.md": "# Tea\n", "A.md": "[[Tea]]\n", "Sub/B.md": "see [[Tea]]\n"])
    try files.write(Write.picture(count: 100), to: "old.png")
    try Document.create(at: path, as: setting.form, manifest: Manifest(title: "Doc", type: "test"), files: files)
    try open().perform("First") { try $0.write("# Tea\n- [ ] green\n", to: "Tea.md") }
    try write.prepare(self)
    before = try state()
    start = try faults.snapshot()
    for file in (try? FileTree(contentsOf: faults.scratch["cache"]).walk()) ?? [] {
      cache[file.path.description] = try file.entry.content?.bytes()
    }
    try run()
    after = try state()
    try #require(after != before)
    try reset()
  }

  func options(cache: String?) -> Document.Options {
    var options = Document.Options()
    (options.files.threadCount, options.cacheFolder) = (1, cache)
    return options
  }

  func open() throws -> Document {
    try Document(unopenedAt: path, options: options(cache: setting.hasCache ? faults.scratch["cache"] : nil))
  }

  func run() throws { try write.perform(self) }

  /// Settles what a crash left, and does nothing else.
  func recover() throws { _ = try FileTree(contentsOf: path) }

  /// Goes back to the moment before the write, or to an image with the cache of that moment.
  func reset(to other: (model: DiskModel, image: DiskModel.Image)? = nil) throws {
    if let (model, image) = other ?? start.map({ ($0, $0.whole) }) { try model.build(image) }
    try Disk.removeAll(faults.scratch["cache"])
    for (name, bytes) in cache { try faults.scratch.write(bytes, to: "cache/\(name)") }
  }

  func state() throws -> State {
    let document = try open()
    return try document.batch {
      var state = State(steps: try document.history().steps.map { "\($0.kind) \($0.name) \($0.changes.count)" })
      for file in try document.read({ try $0.walk() }) {
        state.files[file.path] = .some(try file.entry.content?.digest())
      }
      return state
    }
  }

  /// Opens the document, and returns the promise that it breaks, if any.
  func brokenPromise(wasReported: Bool) -> String? {
    do {
      try recover()
      if let name = try faults.litter().first { return "\(name) stays" }
      // Most crashes settle into the same few states, down to the byte, and each needs only one examination.
      let bytes = try ["disk", "cache"].map { folder in
        try FileTree(over: DirectorySource(root: faults.scratch.root), limits: Limits()).walk(TreePath(folder)).map {
          "\($0.path) \(try $0.entry.content?.digest().description ?? "")"
        }
      }
      let isWhole = try examined.isWhole[bytes] ?? examine()
      examined.isWhole[bytes] = isWhole
      return wasReported && !isWhole ? "a reported step is lost" : nil
    } catch {
      return "\(error)"
    }
  }

  /// Returns whether the step is whole rather than absent, and throws if it is neither or work cannot go on from there.
  private func examine() throws -> Bool {
    let found = try state()
    guard found == after || found == before else { throw Broken(promise: "whole or absent, but \(found)") }
    if let problem = try Document.verify(at: path, options: options(cache: nil).files).problems.first {
      throw Broken(promise: problem)
    }
    if found == before {
      try run()
      guard try state() == after else { throw Broken(promise: "a retry works") }
    } else if let takeBack = write.takeBack {
      try takeBack(open())
      guard try state().files == before.files else { throw Broken(promise: "the step can be taken back") }
    }
    return found == after
  }

  /// Fails each call of `work` in turn, from the start or from another state, and returns how many there are.
  func failEachCall(
    of work: () throws -> Void, isFatal: Bool, from model: DiskModel? = nil, check: (Int, Bool) throws -> Void
  )
    throws -> Int
  {
    var call = 0
    while true {
      try reset(to: model.map { ($0, $0.whole) })
      guard let didSucceed = try faults.fail(call: call, isFatal: isFatal, in: work) else { return call }
      try check(call, didSucceed)
      call += 1
    }
  }

  /// The first promise that is broken in any of these states.
  func brokenPromise(in outcomes: Faults.Outcomes, wasReported: Bool? = nil) throws -> String? {
    for outcome in outcomes.images {
      try reset(to: (outcomes.model, outcome.image))
      if let broken = brokenPromise(wasReported: wasReported ?? outcome.wasReported) { return broken }
    }
    return nil
  }
}
