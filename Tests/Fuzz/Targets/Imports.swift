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
  ]

  private static func reader(_ name: String, _ file: TreePath, _ sample: String) -> FuzzTarget {
    FuzzTarget("import-\(name)", texts: [sample]) { input in
      try withFile(file.description, holding: input) { scratch in
        if file.name == "info.json" { try scratch.write("A", to: "\(file.parent)/text.md") }
        let command = try Import(sources: [scratch[file.components[0]]], options: options)
        var files = FileTree()
        let report = try command.apply(to: &files)
        let imported = try files.snapshot()
        try check(imported.count == report.noteCount + report.attachmentCount, "the report counts every file")
        try command.perform(on: &files)
        try check(files.snapshot() == imported, "importing again adds nothing")
      }
    }
  }
}
