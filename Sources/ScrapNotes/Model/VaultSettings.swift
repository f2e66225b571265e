/// What the settings of an Obsidian vault say about where new files go.
package struct VaultSettings {
  private struct App: Decodable { let attachmentFolderPath: String? }

  package struct DailyNotes: Decodable {
    package static let file: TreePath = ".obsidian/daily-notes.json"

    fileprivate var folder: String?
    package var format: String?
    package var template: String?
  }

  private let files: FileTree

  package init(in files: FileTree) { self.files = files }

  /// The folder for the attachments of a note, or of none.
  package func attachmentFolder(for note: TreePath?) throws -> TreePath {
    guard let setting = try read(App.self, from: ".obsidian/app.json")?.attachmentFolderPath else {
      return try files.existingSpelling(of: .attachments)
    }
    let start: TreePath = TreePath(setting).components.first == "." ? note?.parent ?? .root : .root
    return try folder(setting, from: start, setIn: ".obsidian/app.json")
  }

  package func dailyNotes() throws -> DailyNotes { try read(DailyNotes.self, from: DailyNotes.file) ?? DailyNotes() }

  package func dailyNoteFolder() throws -> TreePath {
    try folder(dailyNotes().folder ?? "", from: .root, setIn: DailyNotes.file)
  }

  private func read<Settings: Decodable>(_ type: Settings.Type, from file: TreePath) throws -> Settings? {
    try files.entry(at: file)?.content == nil ? nil : files.decode(type, from: file)
  }

  private func folder(_ setting: String, from start: TreePath, setIn file: TreePath) throws -> TreePath {
    let names: [String] = TreePath(setting).components.filter { $0 != "." }
    guard !names.contains(where: { $0.utf8.first == "." }) else { throw ScrapError.badFolderSetting(setting, in: file) }
    return try files.existingSpelling(of: names.reduce(start) { $0.appending($1) })
  }
}
