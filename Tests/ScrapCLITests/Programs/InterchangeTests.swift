struct InterchangeTests {
  @Test func anImportSaysWhatItDidAndWhatToDo() throws {
    try Machine(["A.md": "---\nurl: https://example.com\n---\n"]).expect(
      #"""
      $ printf 'url,tags\nhttps://example.com,\314\350\360\n' >a.csv && scrap-pkg import Trip.scrap a.csv --dry-run --json | grep -o '"taggedCount":1'
      "taggedCount":1
      ! This was a dry run: nothing was changed.
      ! Not everything came in as it was:
      !   a.csv: it is not UTF-8 and was read as Windows-1252; if its letters are wrong, undo and import it with --encoding
      $ scrap-pkg import Trip.scrap a.csv --from instapaper --encoding cp1251 && grep tags Trip.scrap/A.md
      Step 1: Imported 0 notes and 0 attachments; 1 already there, of which 1 gained tags
      tags: [Мир]
      $ echo a | scrap-pkg import Trip.scrap /dev/stdin
      ! error: cannot import /dev/stdin: it is a pipe or a device, and a source is read more than once
      ! hint: save it as a file and import that
      [1]
      """#)
  }

  @Test func anExportNamesSomeOfManyFilesThatItLeavesOut() throws {
    try Machine(Dictionary(uniqueKeysWithValues: (10...21).map { ("\($0).png", "") })).expect(
      """
      $ scrap-pkg export Trip.scrap out --to json
      Exported 0 notes and 0 attachments to out
      ! Left out 10.png, 11.png, 12.png and 9 more, which --json lists: this format holds no attachments
      """)
  }

  @Test func packNamesWhatIsPrivateUnlessItIsExcluded() throws {
    try Machine(["A.md": "a %%b%%", "A.md~": "", ".trash/B.md": ""]).expect(
      """
      $ scrap-pkg pack Trip.scrap a.zip --no-history >/dev/null
      ! Included A.md: it holds comments
      ! Included A.md~: it is a backup or an editor's working file
      ! Included .trash/B.md: it is in the trash
      $ scrap-pkg pack Trip.scrap b.zip --exclude .trash --exclude '*~' >/dev/null
      ! Included A.md: it holds comments
      """)
  }

  @Test func theFolderAroundADocumentIsNeverReplaced() throws {
    try Machine().expect(
      """
      $ mkdir Mine && (cd Trip.scrap && bsdtar --format zip -cf ../Mine/a.zip manifest.json) && scrap-pkg export Mine/a.zip Mine --to html --force
      ! error: cannot export to Mine: that would replace a document's files
      ! hint: choose another name
      [1]
      """)
  }
}
