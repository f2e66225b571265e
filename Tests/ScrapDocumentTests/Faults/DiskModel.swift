import CSystem

/// A folder as a power cut may leave it, worked out from the system calls that were made in it.
///
/// It promises no more than POSIX does. A change to a name is safe once its folder is flushed, and a file's bytes once
/// the file is. Until then each may be lost by itself, whatever came later. Only a rename is all or nothing, and
/// changes to one name keep their order.
struct DiskModel {
  /// The files and folders, by the slots that hold them. The root is node 0.
  typealias Names = [Slot: Int]

  struct Slot: Hashable {
    let folder: Int
    let name: String
  }

  /// One state of the disk.
  struct Image: Hashable {
    var names: Names = [:]
    /// The files whose bytes did not all arrive.
    var torn: Set<Int> = []
  }

  /// One call's effect on names.
  private struct Change {
    let slots: [Slot: Int?]
    /// The earlier changes without which this one cannot have reached the disk.
    let needs: Set<Int>
  }

  private let root: String
  /// Holds a link to every file, so that each image has the same inodes, as it would after a restart.
  private let pool: String
  private var start: Names = [:]
  private var current: Names = [:]
  private var folders: Set<Int> = [0]
  private var nodeCount = 1
  private var changes: [Change] = []
  private var unsafe: Set<Int> = []
  private var dirty: Set<Int> = []
  /// The latest call, whose effect can be seen once the next is about to be made.
  private var latest: SystemCall?

  /// Starts from what is in `root` now, all of which counts as safe.
  init(root: String, pool: String) throws {
    (self.root, self.pool) = (root, pool + "/" + .random(byteCount: 8))
    try Disk.makeFolders(self.pool)
    for item in try FileTree(over: DirectorySource(root: root), limits: Limits()).walk() {
      let path = "\(root)/\(item.path)"
      if let slot = slot(at: path) { current[slot] = try adopt(path) }
    }
    start = current
  }

  /// The disk with nothing lost.
  var whole: Image { Image(names: current) }

  /// Notes the call that is about to be made, or with `nil` that no other follows.
  mutating func observe(_ next: SystemCall?) throws {
    defer { latest = next }
    switch latest {
    case .create(let path), .makeFolder(let path), .makeLink(let path, _):
      if let slot = slot(at: path), current[slot] == nil { record([slot: try adopt(path)]) }
    case .hardLink(let path, let destination):
      if let slot = slot(at: destination) { record([slot: node(at: path)]) }
    case .rename(let path, let destination):
      if let from = slot(at: path), let to = slot(at: destination) { record([from: nil, to: current[from]]) }
    case .removeFile(let path), .removeFolder(let path):
      if let slot = slot(at: path), current[slot] != nil, try Disk.status(of: path) == nil { record([slot: nil]) }
    case .write(let path, _, _):
      if let node = node(at: path) { dirty.insert(node) }
    case .flush(let path):
      guard let node = node(at: path) else { return }
      dirty.remove(node)
      unsafe.subtract(withNeeds(unsafe.filter { changes[$0].slots.keys.contains { $0.folder == node } }))
    case .flushVolume:
      (unsafe, dirty) = ([], [])
    case .setAttributes, nil:
      break
    }
  }

  /// What a power cut may leave now: every case if they are at most `limit`, or else the extremes and a sample.
  func images(limit: Int, using random: inout SeededGenerator) -> [Image] {
    let (open, files) = (unsafe.sorted(), dirty.sorted())
    let all = 0..<open.count + files.count
    var choices: [Set<Int>] = [[], Set(all)]
    if all.count < 20 && 1 << all.count <= limit {
      choices = (0..<1 << all.count).map { mask in Set(all.filter { mask >> $0 & 1 == 1 }) }
    } else {
      let singles = all.flatMap { [Set([$0]), Set(all).subtracting([$0])] }
      choices += singles.shuffled(using: &random).prefix(limit * 2 / 3)
      while choices.count < limit { choices.append(Set(all.filter { _ in random.below(2) == 0 })) }
    }
    return choices.map { arrived in
      let lost = unsafe.subtracting(withNeeds(Set(open.indices.filter(arrived.contains).map { open[$0] })))
      var image = Image(names: start)
      for index in changes.indices where !lost.contains(index) {
        for (slot, node) in changes[index].slots { image.names[slot] = node }
      }
      image.torn = Set(files.indices.filter { !arrived.contains(open.count + $0) }.map { files[$0] })
        .intersection(image.names.values)
      return image
    }
  }

  /// Makes the real folder hold an image. A folder at its top keeps its inode, since a journal is named after that.
  func build(_ image: Image) throws {
    for name in try Disk.names(in: root) {
      let stays = image.names[Slot(folder: 0, name: name)].map(folders.contains) == true
      let inside = stays ? try? Disk.names(in: "\(root)/\(name)") : nil
      for path in inside?.map({ "\(name)/\($0)" }) ?? [name] { try Disk.removeAll("\(root)/\(path)") }
    }
    var waiting = [(node: 0, path: root)]
    while let folder = waiting.popLast() {
      for (slot, node) in image.names where slot.folder == folder.node {
        let path = "\(folder.path)/\(slot.name)"
        if folders.contains(node) {
          try Disk.makeFolders(path)
          waiting.append((node, path))
        } else if image.torn.contains(node) {
          let bytes = try FileContent(contentsOf: "\(pool)/\(node)").bytes()
          let half = Array(bytes.prefix(bytes.count / 2))
          let remains = [[], half, half + Bytes(repeating: 0, count: bytes.count - half.count)]
          try OpenFile(creating: path).write(FileContent(remains[(node + image.names.count) % remains.count]))
        } else {
          try Disk.hardLink("\(pool)/\(node)", to: path)
        }
      }
    }
  }

  private mutating func adopt(_ path: String) throws -> Int {
    defer { nodeCount += 1 }
    if try Disk.status(of: path)?.isFolder == true {
      folders.insert(nodeCount)
    } else {
      try SystemCall.$interceptor.withValue(nil) { try Disk.hardLink(path, to: "\(pool)/\(nodeCount)") }
    }
    return nodeCount
  }

  private mutating func record(_ slots: [Slot: Int?]) {
    // A folder can be removed only after what it held.
    let removed = Set(slots.keys.compactMap { current[$0] }).subtracting(slots.values.compactMap(\.self))
    let needs = unsafe.filter { changes[$0].slots.keys.contains { slots[$0] != nil || removed.contains($0.folder) } }
    unsafe.insert(changes.count)
    changes.append(Change(slots: slots, needs: withNeeds(needs)))
    for (slot, node) in slots { current[slot] = node }
  }

  private func withNeeds(_ indices: Set<Int>) -> Set<Int> { indices.union(indices.flatMap { changes[$0].needs }) }

  private func node(at path: String) -> Int? { path == root ? 0 : slot(at: path).flatMap { current[$0] } }

  private func slot(at path: String) -> Slot? {
    guard TreePath(path).isInside(TreePath(root)) else { return nil }
    return node(at: Disk.split(path).folder).map { Slot(folder: $0, name: Disk.split(path).name) }
  }
}
