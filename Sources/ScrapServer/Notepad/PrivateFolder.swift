/// A new temporary folder that no other user can read.
package struct PrivateFolder: Sendable {
  package let path: String

  package init() throws {
    path = FileManager.default.temporaryDirectory.path + "/scrap-" + .random(byteCount: 8)
    try Disk.makeFolder(path, permissions: 0o700)
  }

  package func remove() { try? Disk.removeAll(path) }
}
