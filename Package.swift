// swift-tools-version: 6.0
import PackageDescription

/// A C library of the system, with the packages that provide it.
func library(_ name: String, pkgConfig: String?, apt: String, brew: String) -> Target {
  .systemLibrary(
    name: name, path: "Sources/Libraries/\(name)", pkgConfig: pkgConfig, providers: [.apt([apt]), .brew([brew])])
}

/// The C through which Swift uses some libraries. Its header includes none of theirs.
///
/// Clients load every C module that a Swift module imports, and a library's headers may clash with their own: libxml2
/// brings those of ICU, of which Foundation has another version.
func bridge(_ name: String, to libraries: [Target.Dependency], linking names: [String]) -> Target {
  .target(
    name: name, dependencies: libraries, path: "Sources/Bridges/\(name)",
    linkerSettings: names.map { .linkedLibrary($0) })
}

/// The fuzzing targets: a short seeded test, or for `make fuzz` a program that libFuzzer drives.
let fuzzing: Target =
  Context.environment["SCRAP_FUZZ"] == nil
  ? .testTarget(name: "Fuzz", dependencies: ["ScrapCLI", "TestSupport"], exclude: ["Fuzzer.swift"])
  : .executableTarget(
    name: "scrap-fuzz", dependencies: ["ScrapCLI", "TestSupport"], path: "Tests/Fuzz", exclude: ["FuzzTests.swift"])

let package = Package(
  name: "Scrap",
  platforms: [.macOS(.v15)],
  products: [
    .library(name: "ScrapDocument", targets: ["ScrapFiles", "ScrapHistory", "ScrapDocument"]),
    .library(name: "ScrapNotes", targets: ["ScrapNotes"]),
    .library(name: "ScrapInterchange", targets: ["ScrapInterchange"]),
    .executable(name: "scrap-pkg", targets: ["scrap-pkg"]),
    .executable(name: "scrap-repl", targets: ["scrap-repl"]),
  ],
  targets: [
    library("CZlib", pkgConfig: "zlib", apt: "zlib1g-dev", brew: "zlib"),
    library("CDeflate", pkgConfig: "libdeflate", apt: "libdeflate-dev", brew: "libdeflate"),
    library("CArchive", pkgConfig: "libarchive", apt: "libarchive-dev", brew: "libarchive"),
    library("CNettle", pkgConfig: "nettle", apt: "nettle-dev", brew: "nettle"),
    library("CSQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev", brew: "sqlite"),
    library("CMD4C", pkgConfig: "md4c", apt: "libmd4c-dev", brew: "md4c"),
    library("CYAML", pkgConfig: "yaml-0.1", apt: "libyaml-dev", brew: "libyaml"),
    // Its pkg-config file holds a flag that SwiftPM warns about, and nothing that is needed.
    library("CUTF8Proc", pkgConfig: nil, apt: "libutf8proc-dev", brew: "utf8proc"),
    library("CXML2", pkgConfig: "libxml-2.0", apt: "libxml2-dev", brew: "libxml2"),
    library("CGumbo", pkgConfig: "gumbo", apt: "libgumbo-dev", brew: "gumbo-parser"),
    library("CEdit", pkgConfig: "libedit", apt: "libedit-dev", brew: "libedit"),
    library("CEvent", pkgConfig: "libevent", apt: "libevent-dev", brew: "libevent"),
    .target(name: "CSystem"),

    bridge("ArchiveBridge", to: ["CArchive"], linking: ["archive"]),
    bridge("DeflateBridge", to: ["CDeflate", "CZlib"], linking: ["deflate", "z"]),
    bridge("HTMLBridge", to: ["CGumbo"], linking: ["gumbo"]),
    bridge("HTTPBridge", to: ["CEvent"], linking: ["event_pthreads", "event"]),
    bridge("MarkdownBridge", to: ["CMD4C"], linking: ["md4c"]),
    bridge("NettleBridge", to: ["CNettle"], linking: ["nettle"]),
    bridge("SQLiteBridge", to: ["CSQLite", "CDeflate"], linking: ["sqlite3", "deflate"]),
    bridge("UnicodeBridge", to: ["CUTF8Proc"], linking: ["utf8proc"]),
    bridge("XMLBridge", to: ["CXML2"], linking: ["xml2"]),
    bridge("YAMLBridge", to: ["CYAML"], linking: ["yaml"]),

    .target(name: "ScrapFiles", dependencies: ["CSystem", "ArchiveBridge", "DeflateBridge", "NettleBridge"]),
    .target(name: "ScrapHistory", dependencies: ["ScrapFiles"]),
    .target(name: "ScrapDocument", dependencies: ["ScrapHistory", "SQLiteBridge"]),
    .target(
      name: "ScrapNotes", dependencies: ["ScrapDocument", "MarkdownBridge", "UnicodeBridge", "XMLBridge", "YAMLBridge"]),
    .target(name: "ScrapInterchange", dependencies: ["ScrapNotes", "HTMLBridge", "NettleBridge", "XMLBridge"]),
    .target(name: "ScrapVerbs", dependencies: ["ScrapInterchange"]),
    .target(name: "ScrapServer", dependencies: ["ScrapVerbs", "HTTPBridge"]),
    .target(name: "ScrapCLI", dependencies: ["ScrapServer", "CUTF8Proc"]),
    .target(name: "CLineEditor", dependencies: ["CEdit"]),
    .target(name: "LineEditor", dependencies: ["CLineEditor", "CSystem"]),
    .executableTarget(name: "scrap-pkg", dependencies: ["ScrapCLI"]),
    .executableTarget(name: "scrap-repl", dependencies: ["ScrapCLI", "LineEditor"]),

    .target(name: "TestSupport", dependencies: ["ScrapFiles"], path: "Tests/TestSupport"),
    fuzzing,
    .testTarget(name: "ScrapFilesTests", dependencies: ["ScrapFiles", "TestSupport"]),
    .testTarget(name: "ScrapHistoryTests", dependencies: ["ScrapHistory", "TestSupport"]),
    .testTarget(name: "ScrapDocumentTests", dependencies: ["ScrapDocument", "TestSupport", "CSQLite"]),
    .testTarget(name: "ScrapNotesTests", dependencies: ["ScrapNotes", "TestSupport"]),
    .testTarget(name: "ScrapInterchangeTests", dependencies: ["ScrapInterchange", "TestSupport"]),
    .testTarget(name: "ScrapVerbsTests", dependencies: ["ScrapVerbs", "ScrapCLI", "TestSupport"]),
    .testTarget(name: "ScrapCLITests", dependencies: ["ScrapCLI", "TestSupport", "scrap-pkg", "scrap-repl"]),
  ]
)
