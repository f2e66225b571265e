import NettleBridge

/// Cuts a stream of ENEX into notes, and moves their attachments to the spool as it goes.
///
/// An XML parser would stop for good at the first flaw, and real exports have flaws. With each note parsed on its own,
/// a flaw costs at most that note, and memory does not grow with the file.
struct ENEXSplitter {
  struct Resource {
    /// The MD5 by which the note's text refers to it.
    var hash: String
    /// `nil` if its base 64 is damaged.
    var content: FileContent?
  }

  struct RawNote {
    /// The note's XML. Each `<data>` holds its index in `resources`, and `<content>` is left out.
    var xml: Bytes = []
    var content: Bytes = []
    var resources: [Resource] = []
    /// The size of `xml` and `content`, which stop growing at the limit.
    var size: Int = 0
    var isWhole: Bool = false
    /// The names of the elements whose text was passed over.
    var skipped: Set<String> = []
  }

  /// Elements that may be huge, or hold anything but their own end tag.
  private static let opaque: Set<String> = ["content", "data", "alternate-data", "recognition"]
  private static let longestTag: Int = 256

  /// Whether the export's end tag has come.
  private(set) var hasEnded: Bool = false
  private let sizeLimit: Int
  private var pending: Bytes = []
  private var note: RawNote?
  private var opaqueElement: String?
  private var decoder: Base64Decoder = Base64Decoder()
  private var hash: scrap_md5 = scrap_md5()

  init(limits: Limits) { sizeLimit = limits.textSize }

  /// Takes the next bytes, and returns the notes that they complete.
  mutating func split(_ chunk: some Sequence<UInt8>, isLast: Bool, spool: inout Spool) throws -> [RawNote] {
    let bytes: Bytes = pending + chunk
    var notes: [RawNote] = []
    var start: Int = 0
    while start < bytes.count {
      let open: Int = bytes.firstOffset(of: [UInt8(ascii: "<")], from: start) ?? bytes.count
      try take(bytes[start..<open], spool: &spool)
      start = open
      guard open < bytes.count, isLast || bytes.count - open >= Self.longestTag else { break }
      let tag: ArraySlice<UInt8> = bytes[(open + 1)...].prefix(Self.longestTag - 1).prefix { $0 != 62 && $0 != 60 }
      let isClosed: Bool = bytes.dropFirst(tag.endIndex).first == UInt8(ascii: ">")
      start = tag.endIndex + (isClosed ? 1 : 0)
      let name: String =
        isClosed && tag.last != 47 ? String(utf8: tag.prefix { !$0.isSpace }.map(\.asciiLowercased)) : ""
      if let opaqueElement, name == "/" + opaqueElement || name == "/note" {
        endOpaqueElement(spool: &spool)
        if name != "/note" { continue }
      }
      if opaqueElement == nil && (name == "note" || name == "/note") {
        note?.isWhole = true
        if let note { notes.append(note) }
        note = name == "note" ? RawNote() : nil
      } else if opaqueElement == nil && note != nil && Self.opaque.contains(name) {
        opaqueElement = name
        decoder = Base64Decoder()
        scrap_md5_begin(&hash)
        // A source that failed may have left part of an attachment.
        _ = spool.take()
      } else {
        if name == "/en-export" { hasEnded = true }
        try take(bytes[open..<start], spool: &spool)
      }
    }
    pending = Bytes(bytes[start...])
    return notes + (isLast ? [note].compactMap(\.self) : [])
  }

  private mutating func take(_ bytes: ArraySlice<UInt8>, spool: inout Spool) throws {
    if opaqueElement == "data" {
      let decoded: Bytes = decoder.decode(bytes)
      scrap_md5_add(&hash, decoded, decoded.count)
      do {
        try decoded.withUnsafeBytes { try spool.append($0, from: "the import") }
      } catch {
        // Every later note would meet the same full disk.
        throw Intake.Interruption(cause: error)
      }
    } else if opaqueElement == nil || opaqueElement == "content" {
      note?.size += bytes.count
      guard let size = note?.size, size <= sizeLimit else { return }
      if opaqueElement == nil { note?.xml += bytes } else { note?.content += bytes }
    } else if let opaqueElement, !bytes.allSatisfy(\.isSpace) {
      note?.skipped.insert(opaqueElement)
    }
  }

  private mutating func endOpaqueElement(spool: inout Spool) {
    defer { opaqueElement = nil }
    guard opaqueElement == "data", let index = note?.resources.count else { return }
    var digest = Bytes(repeating: 0, count: SCRAP_MD5_SIZE)
    scrap_md5_finish(&hash, &digest)
    let content: FileContent = spool.take()
    note?.resources.append(Resource(hash: String(hex: digest), content: decoder.isValid ? content : nil))
    note?.xml += "<data>\(index)</data>".utf8
  }
}
