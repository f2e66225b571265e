@testable import ScrapCLI

@Suite struct TableTests {
  let table = Table(
    [.init(alignment: .right), .init(minimumWidth: 6), .init(), .init(minimumWidth: 5, isOptional: true)],
    rows: [["9", "東京", "", "a long preview"], ["10", "Packing list"]])

  @Test func linesUpWideCharactersAndSkipsEmptyColumns() {
    #expect(table.lines(width: nil).map(\.plain) == [" 9  東京          a long preview", "10  Packing list"])
  }

  @Test func aLongTableIsMeasuredAsAWhole() {
    let rows = Generated<[StyledText]>(count: 1000) { ["\($0)", $0 == 700 ? "東京" : "a", "end"] }
    let lines = Table.lines([.init(alignment: .right), .init(), .init()], rows: rows, width: nil).map(\.plain)
    #expect(lines.count == 1000)
    #expect([lines[0], lines[700], lines[999]] == ["  0  a     end", "700  東京  end", "999  a     end"])
  }

  @Test func optionalColumnsShrinkFirstAndThenGo() {
    #expect(table.lines(width: 25).map(\.plain) == [" 9  東京          a long…", "10  Packing list"])
    #expect(table.lines(width: 18).map(\.plain) == [" 9  東京     a lo…", "10  Packin…"])
    #expect(table.lines(width: 14).map(\.plain) == [" 9  東京", "10  Packing l…"])
  }
}
