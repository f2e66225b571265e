import Foundation
import ScrapFiles

/// A temporary folder that goes away with this object.
package final class Scratch: Sendable {
  package let root: String

  /// With `prefersMemory` it lies where flushing costs nothing, if the system has such a place.
  package init(prefersMemory: Bool = false) throws {
    let isInMemory = prefersMemory && FileManager.default.isWritableFile(atPath: "/dev/shm")
    root = try Disk.resolve(isInMemory ? "/dev/shm" : NSTemporaryDirectory()) + "/scrap-test-" + .random(byteCount: 8)
    try Disk.makeFolder(root)
  }

  deinit { try? Disk.removeAll(root) }

  package subscript(name: String) -> String { root + "/" + name }

  /// Writes a file in place, as another program would, and returns its path.
  @discardableResult
  package func write(_ bytes: [UInt8], to name: String) throws -> String {
    try Disk.makeFolders(Disk.split(self[name]).folder)
    try Data(bytes).write(to: URL(fileURLWithPath: self[name]))
    return self[name]
  }

  @discardableResult
  package func write(_ text: String, to name: String) throws -> String { try write(Array(text.utf8), to: name) }

  package func bytes(_ name: String) throws -> [UInt8] { try FileContent(contentsOf: self[name]).bytes() }

  package func text(_ name: String) throws -> String { String(utf8: try bytes(name)) }
}

/// The project's top folder.
package let projectRoot = Disk.split(Disk.split(Disk.split(#filePath).folder).folder).folder
