/// A summary of the visible entries of one folder, which tells cheaply that none of them changed.
package struct FolderSurvey: Sendable {
  package private(set) var subfolders: [TreePath] = []
  /// A summary of every file's name and stamp, or `nil` if a stamp cannot be trusted yet.
  package private(set) var fingerprint: UInt64? = 0
  package private(set) var fileCount: Int = 0
  package private(set) var hasHardLinks: Bool = false

  package init(of folder: TreePath, in source: any FileSource) throws {
    guard let directory = source as? DirectorySource else {
      for child in try source.children(of: folder) where child.path.name.utf8.first != UInt8(ascii: ".") {
        if child.entry.isFolder { subfolders.append(child.path) } else { add(child.path.name.utf8, child.entry.stamp) }
      }
      return
    }
    // A directory is summed without making an entry, or even a string, for each file.
    let now = Date()
    try Disk.forEachEntry(in: directory.location(of: folder)) { name, status in
      if name[0] == UInt8(ascii: ".") { return }
      if status.isFolder, let name = String(validatingCString: name) {
        return subfolders.append(folder.appending(name))
      }
      if status.isHardLinked { hasHardLinks = true }
      var length: Int = 0
      while name[length] != 0 { length += 1 }
      add(UnsafeRawBufferPointer(start: name, count: length), status.stamp(at: now))
    }
  }

  private mutating func add(_ name: some Sequence<UInt8>, _ stamp: Stamp?) {
    fileCount += 1
    guard let sum = fingerprint, let stamp, stamp.isSettled else {
      fingerprint = nil
      return
    }
    fingerprint = sum &+ Stamp.mix(stamp.value, name.reduce(0) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 })
  }
}
