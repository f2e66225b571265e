extension ForeignArchive {
  /// Every entry of a cut-off or damaged zip whose checksum holds, and a sentence about each that does not.
  ///
  /// A document is shown as ``ZipArchive`` shows it. The content stays in the archive until it is read.
  package static func salvage(_ path: String, options: FileOptions) throws -> (files: FileTree, losses: [String]) {
    let file = try OpenFile(reading: path)
    guard try file.status().isFile else { throw ScrapError.notAnArchive(path) }
    let scanner = try ZipScanner(file, options: options)
    let findings: [ZipScanner.Finding] = scanner.findings
    guard try !findings.isEmpty || scanner.isComplete || file.startsAsZip() else { throw ScrapError.notAnArchive(path) }

    let names: [Bytes] = try ZipNames(archive: path, encoding: options.nameEncoding).names(of: findings.map(\.header))
    let shown: [Bytes?]? = ArchiveLayout.documentNames(names) { index in
      (try? findings[index].content.get().marksDocument(limits: options.limits)) == true
    }
    var files = FileTree(over: nil, limits: options.limits)
    var losses: [String] = []
    for case (let finding, let name?) in zip(findings, shown ?? names) where !name.isEmpty {
      do {
        let place: TreePath = ZipNames.path(name)
        let entry: FileEntry = try finding.content.get().entry(isFolder: name.last == UInt8(ascii: "/"))
        let isTaken: Bool = try !entry.isFolder && files.entry(at: place) != nil
        let free: TreePath = isTaken ? place.parent.appending("\(losses.count + 1) \(place.name)") : place
        guard try entry.isFolder || files.entry(at: free) == nil else {
          throw ScrapError.damaged(path, entry: place.description, .duplicate)
        }
        try files.set(entry, at: free)
        if isTaken { losses.append(ScrapError.savedTwin(place, as: free)) }
        if finding.hasTwoNames { losses.append("\(free) \(ScrapError.EntryFault.uncertainName.rawValue)") }
      } catch let error as ScrapError {
        losses.append(error.asLoss(in: path))
      }
    }
    return (files, losses + (scanner.isComplete ? [] : [ScrapError.lostTail]))
  }
}
