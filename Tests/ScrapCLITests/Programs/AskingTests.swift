import Testing

@Suite struct AskingTests {
  /// `save FILE TEXT` is one step by another program.
  private static let save = #"save() { printf "$2" >"Trip.scrap/$1"; trip list >/dev/null; };"#

  @Test func savesAreFoldedAndSayWhatChanged() throws {
    try Machine(["A.md": "one\n", "B.md": "b\n", "C.md": "c\n"]).expect(
      #"""
      $ \#(Self.save) save A.md 'one\ntwo\n'; save A.md 'one\ntwo three\n'; trip undo
      ! error: there is nothing to undo
      ! hint: undo passes over other programs' edits, such as step 2; "revert 2" takes that back
      [1]
      $ \#(Self.save) trip write -n B bee --by tidy; save C.md 'sea\n'; trip undo
      Step 3: Write B
      Undid step 3: Write B
      ! Note: undo passes over other programs' edits, such as step 4; "revert 4" takes that back.
      $ trip history
        5  TIME        Undo Write B                            ← redo
        4  TIME        Outside edit of C.md  +1 -1 words: sea
        3  TIME  tidy  Write B                                 undone
      1-2  TIME        2 saves of A.md  +2 words: two three
      $ trip history --all --until 2 && trip history --json | grep -o '"step"' | wc -l
      2  TIME  Outside edit of A.md  +1 word: three
      1  TIME  Outside edit of A.md  +1 word: two
      5
      $ trip history --find THREE --since yesterday
      2  TIME  Outside edit of A.md  + two three
      $ trip diff 0 4 --stat && trip diff 1-2 --stat
      A.md  +1 -0
      B.md  +1 -1
      C.md  +1 -1
      A.md  +1 -0
      $ trip revert 1-2 4 && trip diff --since 0
      Step 6: Revert 3 steps (2 files)
      ! The files are the same.
      $ trip revert -n A; trip revert --by nobody
      ! error: revert needs a STEP, --by, --since or --until
      ! error: no step matches, so there is nothing to revert
      ! hint: "history" lists the steps
      [1]
      """#)
  }

  @Test func aRunNeverSpansAnotherNotesStep() throws {
    let output = try Machine(["A.md": "", "B.md": ""]).output(
      Self.save + "save A.md a; save B.md b; save A.md aa; save A.md aaa; trip history A | cut -c1-3")
    #expect(output == "3-4\n  1\n")
  }

  @Test func blameAndDeletedNotesAreShown() throws {
    try Machine(["A.md": "The ferry is slow.\nOld\n"]).expect(
      """
      $ trip replace -n A ferry boat --by tidy >/dev/null && trip blame A
      -               1  The
      1  tidy  TIME  …  boat
      -               …  is slow.
      -               2  Old
      $ trip delete A >/dev/null && trip list --deleted 2>/dev/null && trip revert 2 -n A && trip list --deleted
      step 2  TIME  A.md  The boat is slow. Old
      Step 3: Revert 2 in A.md: Delete A
      ! No deleted notes.
      """)
  }
}
