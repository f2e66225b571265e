extension NewAttachment {
  /// A file with this name and these bytes, such as a pasted picture.
  public init(name: String, data: Data) { self.init(name: name, content: FileContent(data)) }

  /// The file at a URL, under its own name unless another is given.
  ///
  /// The file is read when the command is performed, and must not change until then.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if nothing is there, or `invalid` if that is not a regular file.
  public init(contentsOf url: URL, name: String? = nil) throws {
    let path: String = try Disk.path(of: url)
    self.init(name: name ?? Disk.split(path).name, content: try FileContent(contentsOf: path))
  }
}

extension AttachFiles {
  /// Attaches the files at some URLs, such as those of a drop, under their own names.
  ///
  /// - Throws: What ``NewAttachment/init(contentsOf:name:)`` throws.
  public init(contentsOf urls: [URL], to notes: [TreePath] = []) throws {
    self.init(try urls.map { try NewAttachment(contentsOf: $0) }, to: notes)
  }
}

extension NewBookmark {
  /// Describes the bookmark of a URL. The parameters are those of the initializer that takes the address as text.
  public init(
    url: URL, title: String? = nil, description: String? = nil, finalURL: URL? = nil, pictures: [NewAttachment] = [],
    in folder: TreePath = .root
  ) {
    self.init(
      url: url.absoluteString, title: title, description: description, finalURL: finalURL?.absoluteString,
      pictures: pictures, in: folder)
  }
}

extension Notebook {
  /// The bytes of an attachment or any other file, as it is or as it was at the notebook's moment.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if no file is there, or history does not hold that version of it.
  public func data(at path: TreePath) throws -> Data { try read { Data(try $0.content(at: path).bytes()) } }
}
