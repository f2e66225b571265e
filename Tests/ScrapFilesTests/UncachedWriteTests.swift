import CSystem
import Synchronization

@Suite struct UncachedWriteTests {
  @Test(arguments: [512 << 10, 1 << 20, (1 << 20) + 1, (2 << 20) + 4095], [false, true])
  func aLargeFileIsUnpackedWholeAtAnyLength(size: Int, isRefusedOnce: Bool) throws {
    var random = SeededGenerator(seed: size)
    let block = random.bytes(4099)
    let bytes = Bytes(repeatElement(block, count: size / block.count + 1).joined().prefix(size))
    let scratch = try Scratch()
    var (files, options) = (FileTree(), FileOptions())
    options.threadCount = 1
    try files.write(FileContent(bytes), to: "film")
    let refuses = Mutex(isRefusedOnce)
    let volume: @Sendable (SystemCall) -> Int32? = { call in
      guard case .write = call else { return nil }
      return refuses.withLock { exchange(&$0, with: false) } ? EINVAL : nil
    }
    try SystemCall.$interceptor.withValue(volume) {
      try files.write(to: scratch["out"], as: .directory, options: options)
    }
    #expect(try scratch.bytes("out/film") == bytes)
  }
}
