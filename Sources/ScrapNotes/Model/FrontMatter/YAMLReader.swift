import YAMLBridge

/// The wrapper of libyaml, which reads the top-level keys of a mapping and where each value stands.
final class YAMLReader {
  /// Why the text is not a mapping that can be read.
  struct Failure: Error {
    var reason: String
  }

  private struct Event {
    var type: scrap_yaml_type
    var range: Range<Int>
    var scalar: FrontMatter.Scalar?
    var isFlow: Bool
  }

  private let parser: OpaquePointer
  private let range: Range<Int>
  private let limits: Limits
  /// libyaml counts characters. This has the offset of each, unless all are ASCII.
  private let offsets: [Int]?

  private init(_ parser: OpaquePointer, source: Bytes, range: Range<Int>, limits: Limits) {
    self.parser = parser
    self.range = range
    self.limits = limits
    offsets = source[range].allSatisfy { $0 < 0x80 } ? nil : range.filter { !UTF8.isContinuation(source[$0]) }
  }

  static func entries(in source: Bytes, range: Range<Int>, limits: Limits) throws -> [FrontMatter.Entry] {
    try source.withUnsafeBufferPointer { buffer in
      guard let parser = scrap_yaml_new(buffer.baseAddress?.advanced(by: range.lowerBound), range.count) else {
        throw Failure(reason: "out of memory")
      }
      defer { scrap_yaml_free(parser) }
      return try YAMLReader(parser, source: source, range: range, limits: limits).document()
    }
  }

  private func document() throws -> [FrontMatter.Entry] {
    _ = try next()
    guard try next().type == SCRAP_YAML_DOCUMENT_START else { return [] }
    guard try next().type == SCRAP_YAML_MAPPING_START else { throw Failure(reason: "it has no keys") }
    var entries: [FrontMatter.Entry] = []
    while case let first = try next(), first.type != SCRAP_YAML_MAPPING_END {
      let key: FrontMatter.Value = try value(from: first)
      let value: FrontMatter.Value = try value(from: next())
      entries.append(FrontMatter.Entry(key: key.scalar?.text ?? "", keyRange: key.range, value: value))
    }
    _ = try next()
    guard try next().type == SCRAP_YAML_STREAM_END else { throw Failure(reason: "it holds several documents") }
    return entries
  }

  /// Reads a node to its end, keeping the scalars of all its levels in one list.
  private func value(from first: Event) throws -> FrontMatter.Value {
    var value = FrontMatter.Value(shape: .other, range: first.range, scalars: [])
    if first.type == SCRAP_YAML_SCALAR { value.shape = .scalar }
    if first.type == SCRAP_YAML_SEQUENCE_START { value.shape = first.isFlow ? .flowList : .blockList }
    var event: Event = first
    var depth: Int = 0
    while true {
      switch event.type {
      case SCRAP_YAML_SEQUENCE_START, SCRAP_YAML_MAPPING_START: depth += 1
      case SCRAP_YAML_SEQUENCE_END, SCRAP_YAML_MAPPING_END: depth -= 1
      default: if let scalar = event.scalar { value.scalars.append(scalar) } else { value.shape = .other }
      }
      guard depth < limits.nesting else { throw Failure(reason: "it is over the nesting limit of \(limits.nesting)") }
      if depth > 1 { value.shape = .other }
      // The empty event that ends a block stands at the next key, beyond any comments.
      if !event.range.isEmpty {
        value.range = value.range.lowerBound..<max(value.range.upperBound, event.range.upperBound)
      }
      if depth <= 0 { return value }
      event = try next()
    }
  }

  private func next() throws -> Event {
    var raw = scrap_yaml_event()
    guard scrap_yaml_next(parser, &raw) else {
      throw Failure(reason: scrap_yaml_problem(parser).map { String(cString: $0) } ?? "it ends early")
    }
    let start: Int = offset(ofCharacter: raw.start)
    var event = Event(type: raw.type, range: start..<max(start, offset(ofCharacter: raw.end)), isFlow: raw.is_flow)
    guard raw.type == SCRAP_YAML_SCALAR else { return event }
    let style: FrontMatter.Scalar.Style =
      switch raw.style {
      case SCRAP_YAML_PLAIN: .plain
      case SCRAP_YAML_SINGLE_QUOTED: .singleQuoted
      case SCRAP_YAML_DOUBLE_QUOTED: .doubleQuoted
      default: .block
      }
    let text = String(utf8: UnsafeBufferPointer(start: raw.text, count: raw.count))
    event.scalar = FrontMatter.Scalar(text: text, style: style, range: event.range)
    return event
  }

  private func offset(ofCharacter index: Int) -> Int {
    guard let offsets else { return min(range.lowerBound + index, range.upperBound) }
    return index < offsets.count ? offsets[index] : range.upperBound
  }
}
