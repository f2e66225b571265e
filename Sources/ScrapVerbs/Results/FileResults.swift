/// A file or a link, without its content.
package struct FileRecord: Codable, Sendable {
  package let path: TreePath
  /// The size in bytes, or `nil` for what is not a file.
  package let size: Int?
  package let linkTarget: String?
  package let modified: Date?

  init(_ file: PlacedEntry) {
    path = file.path
    size = file.entry.content?.size
    linkTarget = file.entry.linkTarget
    modified = file.entry.modified?.wholeSeconds
  }
}

package struct FileListResult: VerbResult {
  package let files: [FileRecord]
}

package struct AttachmentListResult: VerbResult {
  package let files: [FileRecord]
}

package struct ExtractionResult: VerbResult {
  package let path: TreePath
  package let destination: String
}

/// A file's exact bytes, which can be streamed. They are encoded as `text` if they are UTF-8, and else as `base64`.
package struct ContentResult: VerbResult {
  private enum CodingKeys: CodingKey { case path, size, text, base64 }

  package let path: TreePath
  package let content: FileContent
  /// The most bytes that may be held in memory.
  private let sizeLimit: Int

  init(_ content: FileContent, at path: TreePath, limits: Limits) {
    self.path = path
    self.content = content
    sizeLimit = limits.textSize
  }

  /// Reads the whole file, or throws if it is larger than a text may be.
  package func bytes() throws -> Bytes {
    guard content.size <= sizeLimit else {
      throw ScrapError.overLimit(path.description, limit: "text-size", value: sizeLimit)
    }
    return try content.bytes()
  }

  package init(from decoder: any Decoder) throws {
    let container: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    path = try container.decode(TreePath.self, forKey: .path)
    if let text = try container.decodeIfPresent(String.self, forKey: .text) {
      content = FileContent(text.utf8)
    } else {
      content = FileContent(try container.decode(Data.self, forKey: .base64))
    }
    sizeLimit = content.size
  }

  package func encode(to encoder: any Encoder) throws {
    var container: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
    let bytes: Bytes = try bytes()
    try container.encode(path, forKey: .path)
    try container.encode(content.size, forKey: .size)
    if let text = String(validating: bytes, as: UTF8.self) {
      try container.encode(text, forKey: .text)
    } else {
      try container.encode(Data(bytes), forKey: .base64)
    }
  }
}
