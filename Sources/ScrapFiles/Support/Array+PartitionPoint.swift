extension Array {
  /// The index of the first element that `isBeyond` accepts, given that it accepts all that follow too.
  package func partitionPoint(where isBeyond: (Element) -> Bool) -> Int {
    var low: Int = 0
    var high: Int = count
    while low < high {
      let middle: Int = (low + high) / 2
      if isBeyond(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}
