/// The file extensions that go with the media types of attachments.
enum MediaType {
  private static let images: Set<String> = [
    "png", "jpg", "jpeg", "gif", "webp", "svg", "bmp", "avif", "heic", "tif", "tiff",
  ]
  /// Types whose extension is not simply their subtype.
  private static let irregular: [String: String] = [
    "image/jpeg": "jpg", "image/svg+xml": "svg", "text/plain": "txt", "audio/mpeg": "mp3", "audio/mp4": "m4a",
    "video/quicktime": "mov", "application/msword": "doc", "application/vnd.ms-excel": "xls",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "docx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": "xlsx",
    "application/vnd.openxmlformats-officedocument.presentationml.presentation": "pptx",
  ]

  static func isImage(_ name: String) -> Bool { images.contains(TreePath(name).extension.lowercased()) }

  /// A name for an attachment that ends in an extension, where its type tells one.
  static func fileName(_ name: String?, type: String?) -> String {
    let type: String = type?.lowercased() ?? ""
    let subtype: String = TreePath(type).name.replacingBytes("x-", with: "")
    let name: String = PortableName.fileName(name ?? (type.hasPrefix("image/") ? "image" : "attachment"))
    func isSuffix(_ text: String) -> Bool {
      (1...8).contains(text.utf8.count) && text.utf8.allSatisfy { $0.isLetter || $0.isDigit }
    }
    guard let suffix = irregular[type] ?? (isSuffix(subtype) ? subtype : nil) else { return name }
    let isComplete: Bool = images.contains(suffix) ? isImage(name) : isSuffix(TreePath(name).extension)
    return isComplete ? name : "\(name).\(suffix)"
  }
}
