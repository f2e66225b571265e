extension Array {
  /// The elements in the order of their keys. It sorts indices, which pays where an element is large.
  @inlinable package func sorted<Key: Comparable>(byKey key: (Element) -> Key) -> [Element] {
    let keys: [Key] = map(key)
    if zip(keys, keys.dropFirst()).allSatisfy(<=) { return self }
    return indices.sorted { keys[$0] < keys[$1] }.map { self[$0] }
  }
}
