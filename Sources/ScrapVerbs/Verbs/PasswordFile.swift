import CSystem

extension AnyParameter {
  /// A password is never an argument, which other users of the machine could read.
  static let passwordFile = Parameter<String?>(
    option: "--password-file", value: "FILE", .file,
    summary: "Open an encrypted zip with the password in the first line of this file, which may be a pipe.")
}

extension Input {
  /// The password that `--password-file` leads to, if that is given.
  func password() throws -> String? {
    guard let path = self[.passwordFile] else { return nil }
    guard let file = fopen(path, "r") else { throw ScrapError.system("open", path) }
    defer { fclose(file) }
    var bytes = Bytes(repeating: 0, count: 4096)
    let count: Int = fread(&bytes, 1, bytes.count, file)
    guard ferror(file) == 0 else { throw ScrapError.system("read", path) }
    let line = String(utf8: TextEncoding.text(of: Bytes(bytes[..<count])).utf8.prefix { !$0.isLineEnd })
    guard !line.isEmpty else { throw ScrapError(.invalid, "\(path) has no password in its first line") }
    return line
  }
}
