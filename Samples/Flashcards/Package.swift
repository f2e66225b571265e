// swift-tools-version: 6.0
import PackageDescription

let package: Package = Package(
  name: "Flashcards",
  platforms: [.macOS(.v15)],
  dependencies: [.package(name: "Scrap", path: "../..")],
  targets: [.executableTarget(name: "flashcards", dependencies: [.product(name: "ScrapDocument", package: "Scrap")])]
)
