import CSystem

@testable import ScrapDocument
@testable import ScrapFiles

extension FuzzTarget {
  static let storage = [zip, encryptedZip, manifest, ignore, conflictName]

  private static let zip = FuzzTarget(
    "zip",
    seeds: {
      let scratch = try Scratch()
      var files = try FileTree(["manifest.json": manifestText, "é/A.md": String(repeating: "abc ", count: 20)])
      try files.set(FileEntry(.link(target: "é/A.md")), at: "link")
      try files.set(FileEntry(.folder), at: "empty")
      try files.write(to: scratch["document"], as: .archive)
      try files.remove("manifest.json")
      try files.write(to: scratch["plain"], as: .archive)
      return try ["document", "plain"].map(scratch.bytes)
    },
    body: { input in
      try withFile("a.zip", holding: input) { scratch in
        try isAccepted { try ForeignArchive.salvage(scratch["a.zip"], options: options).files.snapshot() }
        let files = try FileTree(contentsOf: scratch["a.zip"], options: options)
        try isAccepted { try files.bytes(at: "é/A.md") }
        for file in try files.walk() {
          try check(isAccepted { try file.path.validate(options.limits) }, "a path stays inside")
          guard let content = file.entry.content else { continue }
          try check(content.bytes().count == content.size, "an entry is as long as it claims")
        }
      }
    })

  /// Forty bytes under the password "sesame": ZipCrypto by Info-ZIP, AES-256 by 7-Zip, and AES-128 by bsdtar.
  private static let encryptedZips = [
    """
    504b030414000900080000004158892e1e49150000002800000004000000412e6d644083b6a08c66a608e350be1f1e2281ca42917433b350\
    4b0708892e1e491500000028000000504b01021e0314000900080000004158892e1e491500000028000000040000000000000001000000a4\
    8100000000412e6d64504b0506000000000100010032000000470000000000
    """,
    """
    504b03043300010063000000415800000000300000002800000004000b00412e6d640199070002004145030800df38acf0a0c0d19c8d030a\
    67278a48d5f6a917b2452383efc00a7ecf46e8a24b6e5dbc061c757aadca1656564ea9df83504b01023f0333000100630000004158000000\
    00300000002800000004002f000000000000002080a48100000000412e6d640a002000000000000100180000005899a154da010000000000\
    00000000000000000000000199070002004145030800504b05060000000001000100610000005d0000000000
    """,
    """
    504b03041400090063000000415800000000000000002800000004002b00412e6d6455540d000700dfba651390346b1390346b75780b0001\
    04000000000400000000019907000100414501080030bf7674f683c777af13e00743a6444d8ee6df2023ff3411d9a04a2589504b0708892e\
    1e491d00000028000000504b0102140314000900630000004158892e1e491d0000002800000004002b000000000000000000a48100000000\
    412e6d6455540d000700dfba651390346b1390346b75780b0001040000000004000000000199070001004145010800504b05060000000001\
    0001005d0000007a0000000000
    """,
  ]

  private static let encryptedZip = FuzzTarget(
    "encrypted-zip", seeds: { encryptedZips.map { Bytes(hex: $0) ?? [] } },
    body: { input in
      var settings = options
      settings.password = "sesame"
      try withFile("a.zip", holding: input) { scratch in
        guard let files = try ForeignArchive.open(scratch["a.zip"], options: settings) else {
          throw ScrapError(.invalid, "it is no archive")
        }
        for content in try files.walk().compactMap(\.entry.content) {
          let bytes = try content.bytes()
          try check(bytes.count == content.size, "an entry is as long as it claims")
          guard (content.source as? ZipContent)?.isEncrypted == true, bytes.count == 40 else { continue }
          try check(String(utf8: bytes) == String(repeating: "abc ", count: 10), "damage is never read as content")
        }
      }
    })

  static let manifestText = """
    {"format": "scrap", "version": 1, "id": "a", "type": "notebook", "title": "T\\u00e9", "x": [{"y": 1e3}],
     "created": "2024-02-01T09:30:00.5+01:00", "schemaVersion": 2, "copyFileLimit": 100, "copyTotalLimit": 4e9}
    """

  private static let manifest = FuzzTarget("manifest", texts: [manifestText]) { input in
    var files = FileTree()
    try files.write(FileContent(input), to: "manifest.json")
    try Manifest(in: files, name: "Doc").write(to: &files)
    try check(isAccepted { try Manifest(in: files, name: "Doc") }, "what was read can be written and read again")
  }

  private static let ignore = FuzzTarget(
    "ignore", texts: ["*.[a-c]?\\*", "x.by*"], ["[![:digit:]x-]*", "a1"],
    ["# c\r\n/d/**/e/\n!**/f*\\ \ng/**", "d/x/e/f "]
  ) { input in
    let (patterns, path) = (input.fields(2)[0], input.fields(2)[1])
    var files = FileTree()
    try files.write(FileContent(patterns), to: ".scrapignore")
    _ = IgnoreRules(in: files).ignores(TreePath(String(utf8: path)))
    // On one plain name, gitignore and the shell differ only in collating symbols, classes and malformed patterns.
    guard (patterns + path).allSatisfy({ (33...126).contains($0) && !$0.isOne(of: "/") }),
      !["[.", "[=", "[:"].contains(where: patterns.holds), let pattern = IgnorePattern.all(in: patterns).first,
      !pattern.isNegated
    else { return }
    let isMatch = fnmatch(String(utf8: patterns), String(utf8: path), 0) == 0
    try check(pattern.matches(path[...], isFolder: false) == isMatch, "a name matches as in fnmatch")
  }

  private static let conflictName = FuzzTarget(
    "conflict-name", texts: ["d/A.sync-conflict-20260101-120000-ABCDEFG.md"],
    ["A (Ann (2)'s conflicted copy 2026-01-01) (1).md"], ["A (SFConflict a 2026-01-01)_conflict-20260101-120000"]
  ) { input in
    let path = TreePath(String(utf8: input))
    try path.validate(options.limits)
    guard !path.isHidden, let original = ConflictCopy.original(of: path) else { return }
    try check(original.parent == path.parent && !original.isHidden, "the original lies beside its copy")
    try check(ConflictCopy.original(of: original) == nil, "an original is no copy")
  }
}
