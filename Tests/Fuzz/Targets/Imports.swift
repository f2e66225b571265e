import ScrapInterchange

extension FuzzTarget {
  private static let enml = """
    <ul><li><en-todo/><b>a</b></li></ul><table><tr><td rowspan='2'>b</td><td>c</td></tr></table>
    <ol start='3'><li><pre>d</pre><a href='e'>f</a></li></ol><en-media hash='\(SampleExport.mapHash)'/>
    """

  static let imports = [
    reader("enex", "a.enex", SampleExport.enex(SampleExport.note("A", enml, SampleExport.resource("a.png")))),
    reader("keep", "keep.json", SampleExport.keep),
    reader("bookmarks", "a.html", SampleExport.bookmarks),
    reader("json", "a.json", SampleExport.json),
    reader("csv", "a.csv", SampleExport.table + "B,https://b.example/,\"Nov 14, 2023 10:13 PM\",,\n"),
    reader("pinboard", "pins.json", SampleExport.pinboard),
    reader("simplenote", "notes.json", SampleExport.simplenote),
    reader(
      "joplin", "raw/\(SampleExport.id(1)).md",
      SampleExport.joplin(
        1, type: 1, "A\n\n[b](:/\(SampleExport.id(1)))", "parent_id: \(SampleExport.id(1))", "is_todo: 1",
        "todo_due: 1652385600980", "markup_language: 1")),
    reader("notion-html", "A \(SampleExport.id(1)).html", SampleExport.notionHTML),
    reader(
      "notion-text", "n/A \(SampleExport.id(1)).md",
      "# A\n\n- a\n  <aside>\n  [b](B%20\(SampleExport.id(2)).md)\n\n  </aside>"),
    reader("notion-table", "A \(SampleExport.id(1)).csv", "Name,With\na,\"b (B%20\(SampleExport.id(2)).md), c\"\n"),
    reader("todo", "todo.txt", "x 2024-02-01 a\n(A) b +c @d\n"),
    reader(
      "bundle-text", "a.textbundle/text.md", "---\ntags: a\n---\n![](assets/a%20b.png) #c d# <img src='x'>\n[e]: <f>"),
    reader(
      "bundle-info", "a.textbundle/info.json",
      #"{"version": 2, "net.shinyfrog.bear": {"creationDate": "2024-02-01T09:30:00Z"}, "x": [1]}"#),
    folder(
      "joplin-tree",
      [
        "\(id(1)).md": SampleExport.joplin(1, type: 1, "A\n\n![b](:/\(id(4)))", "parent_id: \(id(2))"),
        "\(id(2)).md": SampleExport.joplin(2, type: 2, "Old", "parent_id: \(id(3))"),
        "\(id(3)).md": SampleExport.joplin(3, type: 2, "Work"),
        "\(id(4)).md": SampleExport.joplin(4, type: 4, "map", "mime: image/png"),
        "\(id(5)).md": SampleExport.joplin(5, type: 5, "sea"),
        "\(id(6)).md": SampleExport.joplin(6, type: 6, "", "note_id: \(id(1))", "tag_id: \(id(5))"),
        "resources/\(id(4)).png": "map",
      ]),
    folder(
      "notion-tree",
      [
        "T \(id(1)).csv": "Name,Tags,Created\nA,\"b, c\",\"November 14, 2023 10:13 PM\"\nD,,\n",
        "T \(id(1))/A \(id(2)).md": "# A\n\nTags: b, c\n\n![](A/e.png) [T](../T%20\(id(1)).csv)\n",
        "T \(id(1))/A/e.png": "map",
      ]),
  ]

  private static func id(_ number: Int) -> String { SampleExport.id(number) }

  /// An export of several files, with a field for each.
  private static func folder(_ name: String, _ files: KeyValuePairs<String, String>) -> FuzzTarget {
    FuzzTarget("import-\(name)", texts: files.map(\.value)) { input in
      let scratch = try Scratch(prefersMemory: true)
      for (file, bytes) in Swift.zip(files, input.fields(files.count)) {
        try scratch.write(bytes, to: "export/" + file.key)
      }
      try withExtendedLifetime(scratch) { try checkImport(of: scratch["export"]) }
    }
  }

  private static func reader(_ name: String, _ file: TreePath, _ sample: String) -> FuzzTarget {
    FuzzTarget("import-\(name)", texts: [sample]) { input in
      try withFile(file.description, holding: input) { scratch in
        if file.name == "info.json" { try scratch.write("A", to: "\(file.parent)/text.md") }
        try checkImport(of: scratch[file.components[0]])
      }
    }
  }

  private static func checkImport(of source: String) throws {
    let command = try Import(sources: [source], options: options)
    var files = FileTree()
    let report = try command.apply(to: &files)
    let imported = try files.snapshot()
    try check(imported.count == report.noteCount + report.attachmentCount, "the report counts every file")
    try command.perform(on: &files)
    try check(files.snapshot() == imported, "importing again adds nothing")
  }
}
