import CSystem

private typealias Words = UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>

@_silgen_name("LLVMFuzzerRunDriver")
private func runDriver(
  _ count: UnsafeMutablePointer<Int32>, _ words: UnsafeMutablePointer<Words>,
  _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
) -> Int32

/// libFuzzer's own `main` asks for this, although the one below takes its place.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ bytes: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
  do { try Fuzzer.target?.run(Bytes(UnsafeBufferPointer(start: bytes, count: count))) } catch { fatalError("\(error)") }
  return 0
}

/// Runs libFuzzer on the target that `FUZZ_TARGET` names, after writing its seeds to the folder `FUZZ_CORPUS`.
/// Without a target, it lists them.
@main
enum Fuzzer {
  static let environment = ProcessInfo.processInfo.environment
  static let target = FuzzTarget.all.first { $0.description == environment["FUZZ_TARGET"] }

  static func main() throws {
    guard let target else { return print(FuzzTarget.all.map(\.description).joined(separator: "\n")) }
    if let corpus = environment["FUZZ_CORPUS"] {
      for (number, seed) in try target.seeds().enumerated() {
        try Disk.publish(FileContent(seed), to: "\(corpus)/seed-\(number)", replacing: true)
      }
    }
    var (count, words) = (CommandLine.argc, CommandLine.unsafeArgv)
    exit(runDriver(&count, &words) { testOneInput($0, $1) })
  }
}
