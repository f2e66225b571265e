/// Pinboard's JSON, in which `description` is a bookmark's title and `extended` its description.
enum Pinboard: FileReader {
  static let format: ImportFormat = .pinboard
  static let isUnmistakable: Bool = true
  /// The last two are only checksums.
  private static let knownKeys: [String] = [
    "href", "description", "extended", "time", "tags", "shared", "toread", "hash", "meta",
  ]

  static func recognizes(_ file: SourceFile, start: String) -> Bool {
    (start.hasPrefix("[") || start.hasPrefix("{")) && start.containsBytes("\"href\"")
      && ["\"extended\"", "\"toread\""].contains(where: start.containsBytes)
  }

  static func read(_ file: SourceFile, into intake: inout Intake) throws {
    let json: LooseJSON = try file.json(for: &intake)
    let posts: [LooseJSON] = json.array ?? json["posts"].array ?? [json]
    guard posts.isEmpty || posts.contains(where: { $0["href"] != .null }) else {
      throw ScrapError.notInFormat(file.name, format)
    }
    for (index, post) in posts.enumerated() {
      try intake.report(index, of: posts.count)
      let title: String = post["description"].string?.singleSpaced ?? ""
      let name: String = title.nonEmpty ?? "entry \(index + 1) of \(file.name)"
      guard let url = post["href"].string?.trimmed.nonEmpty else {
        intake.leaveOut(name, because: Cause.noAddress)
        continue
      }
      var draft = NoteDraft(
        title: title, body: post["extended"].string?.trimmed ?? "",
        created: intake.date(post["time"].string?.nonEmpty, of: name),
        tags: post["tags"].string?.fields(separatedBy: " ,") ?? post["tags"].elements.compactMap(\.string))
      draft.mark(isPrivate: post["shared"] != .null && !post["shared"].isTrue, isUnread: post["toread"].isTrue)
      intake.drop(keysOf: post, otherThan: knownKeys, of: name)
      intake.add(bookmark: draft, url: url, folders: file.folders)
    }
  }
}
