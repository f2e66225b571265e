@testable import ScrapFiles

struct Zip64Tests {
  /// The holes in the file take no room, and Python's zipfile judges what surrounds them.
  @Test func sizesAndOffsetsBeyondFourGigabytesAreWrittenAndRead() throws {
    let scratch = try Scratch()
    let file = try OpenFile(creating: scratch["a.zip"])
    var film = ZipHeader(name: "film", entry: FileEntry(.file(FileContent([]))), now: Zips.time)
    (film.size, film.compressedSize) = (5 << 30, 5 << 30)
    var note = ZipHeader(name: "note", entry: FileEntry(.file(FileContent([65]))), now: Zips.time)
    (note.compressedSize, note.checksum, note.offset) = (1, CRC32.of([65]), film.localBytes.count + film.size)
    var directory: [UInt8] = []
    for header in [film, note] { header.appendCentral(to: &directory) }
    let start = note.offset + note.localBytes.count + 1
    let tail = note.localBytes + [65] + directory + ZipEnd(count: 2, directory: start..<start + directory.count).bytes
    try film.localBytes.withUnsafeBytes { try file.write($0, at: 0) }
    try tail.withUnsafeBytes { try file.write($0, at: note.offset) }

    let script = "import zipfile\nz = zipfile.ZipFile('a.zip')\nprint(z.getinfo('film').file_size, z.read('note'))"
    #expect(try runProgram(["python3", "-"], in: scratch.root, input: script).output == "\(5 << 30) b'A'\n")
    let files = try Zips.open(scratch["a.zip"])
    #expect(try files.text(at: "note") == "A")
    #expect(try files.content(at: "film").read(9, at: 5 << 30 - 2) == [0, 0])
  }

  @Test func aCountBeyondSixteenBitsIsWrittenAndRead() throws {
    let scratch = try Scratch()
    let end = ZipEnd(count: 70_000, directory: 10..<30)
    let file = try OpenFile(reading: scratch.write(Array(repeating: 0, count: 30) + end.bytes, to: "a.zip"))
    let found = try ZipEnd.find(in: file, size: file.status().size)
    #expect(found?.count == 70_000 && found?.directory == 10..<30)
  }
}
