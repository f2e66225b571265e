import CSystem

extension Array {
  /// The index of the first element that `isBeyond` accepts, given that it accepts all that follow too.
  func partitionPoint(where isBeyond: (Element) -> Bool) -> Int {
    var (low, high): (Int, Int) = (0, count)
    while low < high {
      let middle: Int = (low + high) / 2
      if isBeyond(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }

  /// Makes an array that `fill` is about to fill nearly to `capacity`. A large one gets its memory all at once, which
  /// takes a fraction of the time that getting it page by page would.
  init(filling capacity: Int, with fill: (UnsafeMutableBufferPointer<Element>, inout Int) throws -> Void) rethrows {
    try self.init(unsafeUninitializedCapacity: capacity) { buffer, count in
      let size: Int = capacity * MemoryLayout<Element>.stride
      if size >= 256 << 10 { scrap_prepare_memory(buffer.baseAddress, size) }
      try fill(UnsafeMutableBufferPointer(rebasing: buffer.prefix(capacity)), &count)
    }
  }
}
