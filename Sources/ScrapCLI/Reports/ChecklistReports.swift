extension ItemListResult: Reportable {
  func report(_ request: Request) -> Report {
    Report(json: items) { items.lines(indent: 0, on: $0) }.noting("No items.", if: items.isEmpty)
  }
}

extension TodoResult: Reportable {
  func report(_ request: Request) -> Report {
    Report(json: lists.flatMap { list in list.items.map { Fields($0) + ["path": list.note.path] } }) { terminal in
      lists.flatMap { [$0.note.label] + $0.items.lines(indent: 2, on: terminal) }
    }.noting("Nothing to do.", if: lists.isEmpty)
  }
}

extension [ItemRecord] {
  /// Numbered items. On a terminal, a long one goes on below its own text.
  fileprivate func lines(indent: Int, on terminal: Terminal) -> [StyledText] {
    var table = Table([.init(alignment: .right), .init(), .init(minimumWidth: 10)], rows: map(\.row))
    table.wrapsCells = true
    table.separator = " "
    return table.lines(width: terminal.isInteractive ? terminal.columns - indent : nil).map {
      .repeating(" ", indent) + $0
    }
  }
}

extension ItemRecord {
  fileprivate var row: [StyledText] {
    [
      StyledText("\(number)", .cyan), isChecked ? " \("[x]", .green)" : isCancelled ? " [-]" : " [ ]",
      .repeating(" ", 2 * min(depth, 8)) + StyledText(title, isChecked || isCancelled ? .dim : .plain),
    ]
  }
}
