// swift-tools-version: 6.0
import PackageDescription

let package: Package = Package(
  name: "Agenda",
  platforms: [.macOS(.v15)],
  dependencies: [.package(name: "Scrap", path: "../..")],
  targets: [.executableTarget(name: "agenda", dependencies: [.product(name: "ScrapNotes", package: "Scrap")])]
)
