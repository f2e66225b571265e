// swift-tools-version: 6.0
import PackageDescription

let package = Package(
  name: "NotesApp",
  platforms: [.macOS(.v15)],
  dependencies: [.package(name: "Scrap", path: "../..")],
  targets: [.executableTarget(name: "notes-app", dependencies: [.product(name: "ScrapNotes", package: "Scrap")])]
)
