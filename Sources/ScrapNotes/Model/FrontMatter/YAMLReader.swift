import CYAML

/// The wrapper of libyaml, which reads the top-level keys of a mapping and where each value stands.
final class YAMLReader {
  /// Why the text is not a mapping that can be read.
  struct Failure: Error {
    var reason: String
  }

  private struct Event {
    var type: yaml_event_type_t
    var range: Range<Int>
    var scalar: FrontMatter.Scalar?
    var isFlow: Bool
  }

  private let parser: UnsafeMutablePointer<yaml_parser_t> = .allocate(capacity: 1)
  private let range: Range<Int>
  private let limits: Limits
  /// libyaml counts characters. This has the offset of each, unless all are ASCII.
  private let offsets: [Int]?

  private init(_ source: Bytes, range: Range<Int>, limits: Limits) {
    self.range = range
    self.limits = limits
    offsets = source[range].allSatisfy { $0 < 0x80 } ? nil : range.filter { !UTF8.isContinuation(source[$0]) }
  }

  deinit { parser.deallocate() }

  static func entries(in source: Bytes, range: Range<Int>, limits: Limits) throws -> [FrontMatter.Entry] {
    let reader: YAMLReader = YAMLReader(source, range: range, limits: limits)
    guard yaml_parser_initialize(reader.parser) == 1 else { throw Failure(reason: "out of memory") }
    defer { yaml_parser_delete(reader.parser) }
    return try source.withUnsafeBufferPointer { buffer in
      yaml_parser_set_input_string(reader.parser, buffer.baseAddress?.advanced(by: range.lowerBound), range.count)
      yaml_parser_set_encoding(reader.parser, YAML_UTF8_ENCODING)
      return try reader.document()
    }
  }

  private func document() throws -> [FrontMatter.Entry] {
    _ = try next()
    guard try next().type == YAML_DOCUMENT_START_EVENT else { return [] }
    guard try next().type == YAML_MAPPING_START_EVENT else { throw Failure(reason: "it has no keys") }
    var entries: [FrontMatter.Entry] = []
    while case let first = try next(), first.type != YAML_MAPPING_END_EVENT {
      let key: FrontMatter.Value = try value(from: first)
      let value: FrontMatter.Value = try value(from: next())
      entries.append(FrontMatter.Entry(key: key.scalar?.text ?? "", keyRange: key.range, value: value))
    }
    _ = try next()
    guard try next().type == YAML_STREAM_END_EVENT else { throw Failure(reason: "it holds several documents") }
    return entries
  }

  /// Reads a node to its end, keeping the scalars of all its levels in one list.
  private func value(from first: Event) throws -> FrontMatter.Value {
    var value: FrontMatter.Value = FrontMatter.Value(shape: .other, range: first.range, scalars: [])
    if first.type == YAML_SCALAR_EVENT { value.shape = .scalar }
    if first.type == YAML_SEQUENCE_START_EVENT { value.shape = first.isFlow ? .flowList : .blockList }
    var (event, depth): (Event, Int) = (first, 0)
    while true {
      switch event.type {
      case YAML_SEQUENCE_START_EVENT, YAML_MAPPING_START_EVENT: depth += 1
      case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: depth -= 1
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
    var raw: yaml_event_t = yaml_event_t()
    guard yaml_parser_parse(parser, &raw) == 1, raw.type != YAML_NO_EVENT else {
      throw Failure(reason: parser.pointee.problem.map { String(cString: $0) } ?? "it ends early")
    }
    defer { yaml_event_delete(&raw) }
    let start: Int = offset(of: raw.start_mark)
    let isFlow: Bool =
      raw.type == YAML_SEQUENCE_START_EVENT && raw.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE
    var event: Event = Event(type: raw.type, range: start..<max(start, offset(of: raw.end_mark)), isFlow: isFlow)
    guard raw.type == YAML_SCALAR_EVENT else { return event }
    let style: FrontMatter.Scalar.Style =
      switch raw.data.scalar.style {
      case YAML_PLAIN_SCALAR_STYLE: .plain
      case YAML_SINGLE_QUOTED_SCALAR_STYLE: .singleQuoted
      case YAML_DOUBLE_QUOTED_SCALAR_STYLE: .doubleQuoted
      default: .block
      }
    let text: String = String(utf8: UnsafeBufferPointer(start: raw.data.scalar.value, count: raw.data.scalar.length))
    event.scalar = FrontMatter.Scalar(text: text, style: style, range: event.range)
    return event
  }

  private func offset(of mark: yaml_mark_t) -> Int {
    guard let offsets else { return min(range.lowerBound + mark.index, range.upperBound) }
    return mark.index < offsets.count ? offsets[mark.index] : range.upperBound
  }
}
