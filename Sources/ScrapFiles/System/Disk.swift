import CSystem

/// The file system, by path. Links are not followed unless a function says so.
package enum Disk {
  /// What is at a path, or `nil` if nothing is.
  package static func status(of path: String) throws -> FileStatus? {
    var raw: scrap_status = scrap_status()
    if scrap_stat(AT_FDCWD, path, &raw) == 0 { return FileStatus(raw: raw) }
    guard [ENOENT, ENOTDIR, ENAMETOOLONG].contains(scrap_errno()) else { throw ScrapError.system("read", path) }
    return nil
  }

  /// Calls `body` with the name and status of each entry of a folder. The name is valid only during the call.
  package static func forEachEntry(in folder: String, _ body: (UnsafePointer<CChar>, FileStatus) throws -> Void) throws
  {
    guard let stream = opendir(folder) else { throw ScrapError.system("list", folder) }
    defer { closedir(stream) }
    var raw: scrap_status = scrap_status()
    while let name = scrap_next_name(stream) {
      if scrap_stat(dirfd(stream), name, &raw) == 0 {
        try body(name, FileStatus(raw: raw))
      } else if scrap_errno() != ENOENT {
        throw ScrapError.system("read", folder + "/" + String(cString: name))
      }
    }
    guard scrap_errno() == 0 else { throw ScrapError.system("list", folder) }
  }

  package static func names(in folder: String) throws -> [String] {
    var names: [String] = []
    try forEachEntry(in: folder) { name, _ in names.append(String(cString: name)) }
    return names
  }

  /// The visible names in a folder that may be folders themselves, without the cost of a status for each file.
  static func possibleFolderNames(in folder: String) -> [String] {
    guard let stream = opendir(folder) else { return [] }
    defer { closedir(stream) }
    var names: [String] = []
    while let name = scrap_next_folder_name(stream) { names.append(String(cString: name)) }
    return names
  }

  package static func target(ofLink path: String) throws -> String {
    var buffer: [CChar] = Array(repeating: 0, count: Int(PATH_MAX))
    let count: Int = readlink(path, &buffer, buffer.count)
    guard count >= 0 else { throw ScrapError.system("read the link", path) }
    return String(utf8: buffer[..<count].map { UInt8(truncatingIfNeeded: $0) })
  }

  /// The absolute path of something that exists, with every link followed.
  package static func resolve(_ path: String) throws -> String {
    guard let resolved = realpath(path, nil) else { throw ScrapError.system("open", path) }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  /// A path's folder and last name, whatever slashes trail it.
  package static func split(_ path: String) -> (folder: String, name: String) {
    let names: [String] = TreePath(path).components
    let folder: String = (path.utf8.first == UInt8(ascii: "/") ? "/" : "") + names.dropLast().joined(separator: "/")
    return (folder.isEmpty ? "." : folder, names.last ?? "")
  }

  package static func makeFolder(_ path: String, permissions: UInt16 = 0o777) throws {
    try SystemCall.makeFolder(path).run { mkdir(path, mode_t(permissions)) }
  }

  /// Makes a folder and those above it, as far as they are missing.
  package static func makeFolders(_ path: String, permissions: UInt16 = 0o777) throws {
    guard access(path, F_OK) != 0 else { return }
    for folder in TreePath(path).ancestors.map(\.description) + [path]
    where !folder.isEmpty && access(folder, F_OK) != 0 {
      do { try makeFolder(folder, permissions: permissions) } catch let error as ScrapError
        where error.code == .alreadyExists
      {}
    }
  }

  package static func makeLink(_ path: String, target: String) throws {
    try SystemCall.makeLink(path, target: target).run { symlink(target, path) }
  }

  package static func hardLink(_ path: String, to destination: String) throws {
    try SystemCall.hardLink(path, to: destination).run { linkat(AT_FDCWD, path, AT_FDCWD, destination, 0) }
  }

  package static func rename(_ path: String, to destination: String, replacing: Bool) throws {
    try SystemCall.rename(path, to: destination).run {
      replacing ? renameat(AT_FDCWD, path, AT_FDCWD, destination) : scrap_rename_exclusive(path, destination)
    }
  }

  /// Removes a file or link, if it is there.
  package static func removeFile(_ path: String) throws {
    try SystemCall.removeFile(path).run { unlink(path) == 0 || scrap_errno() == ENOENT ? 0 : -1 }
  }

  /// Removes a folder, if it is there and empty.
  package static func removeEmptyFolder(_ path: String) throws {
    try SystemCall.removeFolder(path).run {
      rmdir(path) == 0 || [ENOENT, ENOTEMPTY, EEXIST, ENOTDIR].contains(scrap_errno()) ? 0 : -1
    }
  }

  /// Removes whatever is at a path, with all that it holds.
  package static func removeAll(_ path: String) throws {
    guard let status = try status(of: path) else { return }
    guard status.isFolder else { return try removeFile(path) }
    var folders: [String] = [path]
    var next: Int = 0
    while next < folders.count {
      let folder: String = folders[next]
      var files: [String] = []
      try forEachEntry(in: folder) { name, status in
        let child: String = folder + "/" + String(cString: name)
        if status.isFolder { folders.append(child) } else { files.append(child) }
        if status.isFolder && status.permissions & 0o700 != 0o700 { chmod(child, 0o700) }
      }
      try files.forEach(removeFile)
      next += 1
    }
    try folders.reversed().forEach(removeEmptyFolder)
  }

  /// Returns once the names in a folder are on stable storage.
  package static func flushFolder(_ path: String) throws { try OpenFile(reading: path).flush() }

  /// The bytes that this user may still write to the volume that holds `path`, if the volume says.
  package static func freeSpace(at path: String) -> Int? {
    var volume: statvfs = statvfs()
    guard statvfs(path, &volume) == 0, volume.f_blocks > 0 else { return nil }
    return Int(clamping: UInt64(volume.f_bavail) &* UInt64(volume.f_frsize))
  }
}
