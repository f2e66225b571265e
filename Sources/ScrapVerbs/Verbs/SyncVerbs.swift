extension AnyParameter {
  fileprivate static let otherCopy = Parameter<String>("OTHER", .word, .file, summary: "The other copy's path.")
  fileprivate static let keepBoth = Parameter<Bool>(
    option: "--force", summary: "Where the copies really clash, keep both versions instead of stopping.")
}

extension Verb {
  static let sync: [Verb] = [
    Verb(
      "diff", .document, .otherCopy, summary: "Compare two copies, in either form.",
      example: "Trip.scrap Returned.zip"
    ) { input, context in
      let differences: [FileDifference] = try context.document(at: input[.document]).differences(
        to: context.document(at: input[.otherCopy]))
      return DiffResult(step: nil, files: try differences.map(FileDiff.init))
    },

    Verb(
      "merge", .document, .otherCopy, summary: "Bring another copy's changes and history in, as one step.",
      options: [.keepBoth], example: "Trip.scrap Returned.zip", effect: .writes
    ) { input, context in
      try context.open(input[.document])
      let other: Document = try context.document(at: input[.otherCopy])
      guard try Disk.resolve(input[.document]) != Disk.resolve(input[.otherCopy]) else {
        throw UsageError("DOC and OTHER are the same document")
      }
      return try context.change(input) {
        ChangeResult(merge: try context.document.merge(other, force: input[.keepBoth]), name: "Merge")
      }
    },

    Verb(
      "git-setup", .document, summary: "Let git merge the document with Scrap's own text merge.",
      details:
        "It adds to .gitattributes and .gitignore, which you commit, and sets a merge driver in the repository. Run it once in each clone.",
      example: "Trip.scrap"
    ) { input, context in
      let path: String = try context.documentPath(for: input[.document])
      _ = try context.document(at: path).manifest
      guard try Disk.status(of: path + "/.") != nil else {
        throw ScrapError(
          .invalid, "\(path) is an archive, which git cannot merge", hint: "\"scrap-pkg unpack\" it first")
      }
      for (key, value) in [("name", "Scrap's text merge"), ("driver", "scrap-pkg git-merge %O %A %B")] {
        var git = Subprocess("git", ["-C", path, "config", "--local", "merge.scrap.\(key)", value])
        git.errors = .captured(limit: 1000)
        guard case let outcome = try git.run(), outcome.status != 0 else { continue }
        let cause: Substring = String(utf8: outcome.errors).prefix { !$0.isNewline }
        throw ScrapError(.invalid, "cannot set up git for \(path): \(cause)", hint: "run \"git init\" there first")
      }
      var files = try FileTree(contentsOf: path, options: context.options.files)
      try files.ensure(GitAttributes.lines, in: ".gitattributes")
      try files.ensure(["/\(Journal.prefix)*"], in: ".gitignore")
      try files.save()
      // A clone is new to this machine, and git may be the next program to change it.
      if context.options.cacheFolder != nil { try context.document(at: path).refresh() }
      return GitSetupResult(path: path)
    },

    .gitMerge,
  ]
}

extension FileTree {
  /// Adds lines to a file, from the first that it lacks on. Of git's patterns the last one counts, so order matters.
  fileprivate mutating func ensure(_ lines: [String], in path: TreePath) throws {
    let text: Bytes = try entry(at: path) == nil ? [] : bytes(at: path)
    let present = Set<String>(text.split { $0 == 10 || $0 == 13 }.map { String(utf8: $0) })
    let missing: String = lines.drop(while: present.contains).map { $0 + "\n" }.joined()
    if !missing.isEmpty {
      try write(FileContent(text + (text.isEmpty || text.last == 10 ? [] : [10]) + missing.utf8), to: path)
    }
  }
}
