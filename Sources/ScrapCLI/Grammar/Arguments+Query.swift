// Turns the words of QUERY and of `--where` into a query. A shell strips quotes, so they cannot be what decides.
extension Arguments {
  /// `hasMatches` tells whether a folder or a tag is there.
  func query(hasMatches: (Query) throws -> Bool) throws -> Query {
    try queryWords.reduce(Query()) { $0.and(try $1.query(hasMatches: hasMatches)) }
  }
}

extension Word {
  /// What stands before the value of a term, such as "-in:", and the value.
  var term: (key: String, value: String)? {
    let bytes = ArraySlice<UInt8>(text.utf8)
    let start: Int = Self.valueStart(in: bytes)
    return start == 0 ? nil : (String(utf8: bytes[..<start]), String(utf8: bytes[start...]))
  }

  /// A word with blanks is a phrase, which a leading `-` negates, unless it holds terms or quotes of its own.
  fileprivate func query(hasMatches: (Query) throws -> Bool) throws -> Query {
    guard !text.contains("\"") else { return try Query(text) }
    if let (key, value) = term, value.count > 2, value.first == "'", value.last == "'" {
      return try Query("\(key)\"\(value.dropFirst().dropLast())\"")
    }
    guard text.contains(where: \.isWhitespace) else { return try Query(text) }
    let parts: [Substring] = text.split(whereSeparator: \.isWhitespace)
    let areTerms: [Bool] = parts.map { part in
      Word(text: String(part)).term.map { $0.key.contains(":") && !$0.value.isEmpty } == true
    }
    guard areTerms.contains(true) else {
      let negations: Int = parts.count { $0.first == "-" && $0.count > 1 }
      guard text.first == "-", parts.first != "-" else { return .phrase(text) }
      // As one negated phrase, "-a -b" would match the very notes that it is meant to spare.
      return try Query(negations > 1 ? text : "-\"\(text.dropFirst())\"")
    }
    // Words with blanks are one value if they are a date, or a folder, tag or property that is there.
    if areTerms.count > 1, !areTerms.dropFirst().contains(true), let (key, value) = term,
      case let name = key.drop(while: { $0 == "-" }).lowercased(), let whole = try? Query("\(name)\"\(value)\""),
      try !["in:", "tag:", "has:"].contains(where: name.hasPrefix) || hasMatches(whole)
    {
      return try Query("\(key)\"\(value)\"")
    }
    return try Query(text)
  }
}
