import Testing

@Suite struct VerbTests {
  static let notes = [
    "Packing.md": "---\ntags: [trip]\n---\n- [ ] passport\n- [x] socks\n",
    "Plans/Route.md": "Take the night train. See [[Packing]] and [the map](map.png).\n",
  ]

  @Test func notesAreMadeEditedRenamedAndDeleted() throws {
    try Machine().expect(
      #"""
      $ trip new Day one
      Step 1: New note "Day one"
      $ trip append -n 'day one' Leave at nine
      Step 2: Append "Leave at nine" to Day one
      $ trip replace nine ten -n 'Day one'
      Step 3: Replace "nine" with "ten" in Day one
      $ trip replace nine ten -n 'Day one'
      ! error: there is no "nine" in Day one.md
      [1]
      $ trip write -n 'Day one' </dev/null
      ! error: no text was given, so nothing was changed
      ! hint: write "" empties a note
      [2]
      $ VISUAL='echo Bring tea >>' trip edit Day one
      Step 4: Edit Day one
      $ trip rename -n 'Day one' Friday
      Step 5: Rename Day one to "Friday"
      $ trip move -n Friday Days
      Step 6: Move Friday to Days
      $ tail -n 2 Trip.scrap/Days/Friday.md
      Leave at ten
      Bring tea
      $ trip delete Fri
      ! error: there is no note "Fri"
      ! hint: did you mean "Days/Friday.md"?
      [1]
      $ trip delete Friday
      Step 7: Delete Friday
      """#)
  }

  @Test func itemsGoByNumberOrText() throws {
    try Machine(Self.notes).expect(
      """
      $ trip add -n Packing rain jacket
      Step 1: Add "rain jacket" to Packing
      $ trip check -n Packing 1
      Step 2: Check "passport" in Packing
      $ trip uncheck -n Packing sock >/dev/null && trip reorder -n Packing jacket 1 >/dev/null && trip items Packing
      1  [ ] rain jacket
      2  [x] passport
      3  [ ] socks
      $ trip todo
      Packing
        1  [ ] rain jacket
        3  [ ] socks
      $ trip check 1
      ! error: no note is open
      ! hint: name one with -n NOTE, or "open" one first
      [2]
      """)
  }

  @Test func notesAreFoundAndOrganised() throws {
    try Machine(Self.notes).expect(
      """
      $ trip list --sort title
      1  Packing         #trip  1/2  TIME  passport socks
      2  Route in Plans              TIME  Take the night train. See Packing and the map.
      $ trip search 'NIGHT train'
      1  Route in Plans
         Take the night train. See [[Packing]] and [the map](map.png).
      $ trip links Route
      Packing  Packing.md
      the map  map.png (missing)
      $ trip backlinks Packing
      1  Route.md in Plans  Packing
      $ trip tag --where in:/ summer >/dev/null && trip retag trip travel >/dev/null && trip tags
      2  summer
      1  travel
      $ trip tag --where tag:winter cold
      Nothing changed.
      ! warning: no note matches tag:winter
      $ trip delete --where '""'
      Nothing changed.
      ! warning: no note matches ""
      $ trip archive Route >/dev/null && trip list -tag:travel
      ! No notes but archived ones, which --all includes.
      """)
  }

  @Test func attachmentsComeOutAsTheyWentIn() throws {
    try Machine(Self.notes).expect(
      #"""
      $ printf 'a\0b' >ticket.pdf && trip attach ticket.pdf -n Packing
      Step 1: Attach ticket.pdf to Packing (2 files)
      $ trip attachments -n Packing
      3 B  attachments/ticket.pdf
      $ trip extract ticket.pdf ticket.pdf 2>/dev/null
      [1]
      $ trip extract ticket.pdf copy.pdf && cmp ticket.pdf copy.pdf
      Extracted attachments/ticket.pdf to copy.pdf
      $ scrap-pkg cat Trip.scrap attachments/ticket.pdf | cmp - ticket.pdf
      $ scrap-pkg cat Trip.scrap attachments/ticket.pdf --json
      ! error: attachments/ticket.pdf is not text
      ! hint: send its bytes to a file or a pipe, without --json
      [1]
      $ trip detach ticket.pdf >/dev/null && trip attachments
      ! No attachments.
      """#)
  }

  @Test func historyIsShownAndGoneBackIn() throws {
    try Machine(["A.md": "one\n"]).expect(
      """
      $ trip undo
      ! error: there is nothing to undo
      [1]
      $ trip write -n A two --dry-run
      --- A.md
      +++ A.md
      @@ -1 +1 @@
      -one
      +two
      ! This was a dry run: nothing was changed.
      $ trip write -n A two && trip mark draft && trip write -n A three && trip undo
      Step 1: Write A
      Marked this state as "draft"
      Step 2: Write A
      Undid step 2: Write A
      $ trip history
      3  TIME  Undo Write A  ← redo
      2  TIME  Write A       undone
      1  TIME  Write A       ← undo [draft]
      $ trip cat A --at 2 && trip cat A --at draft && trip restore 0 >/dev/null && trip cat A
      three
      two
      one
      $ trip forget A 2>&1 | tail -n 2
      error: this removes A.md from 4 steps of history, and cannot be undone
      hint: add --yes to go ahead
      """)
  }

  @Test func textComesFromStandardInput() throws {
    try Machine().expect(
      #"""
      $ printf '# Idea\n\ndelete\n' | trip new -
      Step 1: New note "Idea"
      $ printf 'caf\351\n' | trip append -n Idea - >/dev/null && trip cat Idea | tail -n 2
      delete
      café
      """#)
  }

  @Test func aDocumentTravelsThroughAnArchive() throws {
    try Machine(Self.notes).expect(
      """
      $ trip check -n Packing 1 >/dev/null && scrap-pkg pack Trip.scrap | grep -o 'with.*zip'
      with 1 step of history into Trip.scrap.zip
      $ scrap-pkg pack Trip.scrap 2>/dev/null
      [1]
      $ scrap-pkg unpack Trip.scrap.zip Copy >/dev/null && scrap-repl Copy undo >/dev/null && scrap-repl Copy items Packing
      1  [ ] passport
      2  [x] socks
      $ scrap-pkg verify Trip.scrap.zip >/dev/null
      ! warning: Plans/Route.md links to map.png, which is missing
      """)
  }

  @Test func largeFilesCanBeTakenBackFromTheMomentOfUnpacking() throws {
    try Machine().expect(
      """
      $ head -c 900001 /dev/zero >Trip.scrap/film.raw && seq 200000 >Trip.scrap/Long.md && scrap-pkg pack Trip.scrap >/dev/null
      $ scrap-pkg unpack Trip.scrap.zip Still >/dev/null && scrap-repl Still history
      ! No steps yet.
      $ scrap-pkg unpack Trip.scrap.zip Copy >/dev/null && echo gone | tee Copy/film.raw Copy/Long.md
      gone
      $ scrap-repl Copy revert --since 0 >/dev/null && cmp Copy/film.raw Trip.scrap/film.raw && wc -l <Copy/Long.md
      200000
      """)
  }

  @Test func anImportTellsOfPartsWithoutCallingTheNoteLeftOut() throws {
    try Machine().expect(
      #"""
      $ printf 'url,title,created\nhttps://example.com,Example,soon\n' >links.csv && scrap-pkg import Trip.scrap links.csv
      Step 1: Imported 1 note and 0 attachments
      ! Not everything came in as it was:
      !   line 2 of links.csv: the date "soon" cannot be read
      """#)
  }
}
