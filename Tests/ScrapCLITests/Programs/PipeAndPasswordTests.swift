import Testing

@Suite struct PipeAndPasswordTests {
  let machine: Machine

  init() throws { machine = try Machine(["A.md": String(repeating: "a\n", count: 100), "Empty.md": "", "B.md": "b"]) }

  @Test func aPipedArchiveIsTheSameAsAFile() throws {
    try machine.output("trip append -n A b && seq 900000 >Trip.scrap/long.csv && scrap-pkg pack Trip.scrap")
    let result = try machine.run("scrap-pkg pack --json Trip.scrap - | tee piped | scrap-pkg unpack - Back")
    #expect(result.status == 0 && result.output.hasPrefix("Unpacked") && result.errors.contains(#""path":"-""#))
    try machine.output("cmp piped Trip.scrap.zip && diff -r Trip.scrap Back && test ! -e ./-")
  }

  @Test func aBrokenPipeIsAnErrorAndMakesNothing() throws {
    try machine.output("seq 300000 >Trip.scrap/long.csv")
    let cut = try machine.run("scrap-pkg pack --level 0 Trip.scrap - | head -c 999 | scrap-pkg unpack - Back")
    #expect(cut.status == 1 && cut.errors.contains("standard input is damaged") && cut.errors.contains("was closed"))
    #expect(try machine.run("scrap-pkg unpack - Back </dev/null").errors.contains("standard input is not a zip"))
    #expect(try machine.run("scrap-pkg unpack - </dev/null").status == 2)
    #expect(try machine.run("scrap-pkg pack Absent.scrap -").output == "")
    try machine.output("test ! -e Back")
  }

  @Test(arguments: [["pack", "Trip.scrap", "-"], ["unpack", "-", "Back"]]) func aTerminalIsRefused(words: [String])
    throws
  {
    #expect(try machine.terminal(["scrap-pkg"] + words, until: "a terminal").exitStatus() == 2)
  }

  @Test(arguments: [
    "7zz a -tzip -mem=AES256 -p'open sesame'", "7zz a -tzip -mem=AES128 -mx0 -p'open sesame'",
    "7zz a -tzip -mem=ZipCrypto -p'open sesame'",
    "bsdtar --passphrase 'open sesame' --options encryption=zipcrypt -acf",
    "bsdtar --passphrase 'open sesame' --options encryption=aes256 -acf",
  ])
  func anEncryptedZipOpensWithItsPasswordAlone(zip: String) throws {
    try machine.output(
      "cd Trip.scrap && \(zip) ../in.zip *.md && cd .. && echo barley >wrong && scrap-pkg init --empty New")
    for verb in ["unpack in.zip out", "import New in.zip"] {
      #expect(try machine.run("scrap-pkg \(verb)").errors.contains("--password-file"))
      #expect(try machine.run("scrap-pkg \(verb) --password-file wrong").errors.contains("password does not open"))
      try machine.output("printf 'open sesame\\r\\nmore\\n' | scrap-pkg \(verb) --password-file /dev/stdin")
    }
    try machine.output(
      "for name in A.md B.md Empty.md; do cmp Trip.scrap/$name out/$name && cmp out/$name New/$name || exit; done")
  }

  @Test func aChangedByteUnderAESIsNoticed() throws {
    try machine.output("7zz a -tzip -mem=AES256 -mx0 -psesame in.zip Trip.scrap/A.md && echo sesame >right")
    var bytes = try machine.scratch.bytes("in.zip")
    bytes[150] ^= 1
    try machine.scratch.write(bytes, to: "in.zip")
    #expect(try machine.run("scrap-pkg unpack in.zip out --password-file right").errors.contains("is damaged"))
  }

  @Test func anEncryptedZipIsNeverSavedWithoutItsPassword() throws {
    try machine.output("7zz a -tzip -psesame in.zip Trip.scrap/B.md")
    var options = FileOptions()
    options.password = "sesame"
    var files = try FileTree(contentsOf: machine.scratch["in.zip"], options: options)
    #expect(try files.bytes(at: "Trip.scrap/B.md") == [98])
    try files.write(FileContent([]), to: "C.md")
    #expect(#expect(throws: ScrapError.self) { try files.save() }?.code == .unsupported)
  }
}
