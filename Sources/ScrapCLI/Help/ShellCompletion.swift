/// Tab in bash and zsh. Their scripts only pass the line to the program, so they complete notes and tags as the prompt
/// does, and never go stale.
enum ShellCompletion {
  /// The first argument of a script's call. The line up to the cursor follows and, from bash, the part to replace.
  static let request: String = "--complete"
  /// The exit status that leaves the word to the shell's own completion of files.
  private static let wantsFiles: Int32 = 3

  static let bash: String = #"""
    # Completion of scrap-pkg and scrap-repl for bash.
    _scrap() {
      local found
      COMPREPLY=()
      found=$("${1/#\~/$HOME}" \#(request) "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null </dev/null)
      case $? in
        0) [[ -z $found ]] || mapfile -t COMPREPLY <<<"$found" ;;
        \#(wantsFiles)) compopt -o default 2>/dev/null ;;
      esac
      return 0
    }
    complete -F _scrap scrap-pkg scrap-repl
    """#

  static let zsh: String = #"""
    #compdef scrap-pkg scrap-repl
    _scrap() {
      local found typed="${words[1,CURRENT-1]} ${compstate[quote]}$PREFIX"
      found=$(${~words[1]} \#(request) "$typed" 2>/dev/null </dev/null)
      case $? in
        0) compadd -M 'm:{[:lower:][:upper:]}={[:upper:][:lower:]}' -- ${(f)found} ;;
        \#(wantsFiles)) _files ;;
      esac
    }
    # This file works both from a folder in fpath and when it is sourced.
    if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _scrap "$@"; else compdef _scrap scrap-pkg scrap-repl; fi
    """#

  /// Prints the candidates, one to a line, and returns the exit status.
  static func answer(_ request: [String], for program: Program, console: Console) throws -> Int32 {
    let line = ShellLine(request.first ?? "")
    var words: [Word] = line.words.dropFirst().map { Word(text: $0) }
    var bare: [Word] = words.filter { $0.text == AnyParameter.noCache.name }
    let shell = try Shell(program, program.command(from: &bare).arguments, console: console)

    var operands: [Word] = words
    if !program.hasPrompt { _ = program.takeOperand(from: &operands) }
    let path: String? = program.takeOperand(from: &operands)
    if program.hasPrompt { words = operands }
    if let path { try? shell.context.open(shell.expand(path)) }

    let completer = Completer(shell: shell)
    let subject: Subject = completer.place(of: Word(text: line.current), after: words, extra: AnyParameter.global)
      .subject
    if subject == .file || subject == .verb && program.hasPrompt && path == nil { return wantsFiles }
    var found: [String] = completer.matches(for: subject, beginning: line.current)
    if request.count > 1 {
      // Bash replaces only what follows a colon or an open quote, and inserts a candidate as it is.
      let kept: Int = line.current.count - ShellLine((line.quote.map(String.init) ?? "") + request[1]).current.count
      found = found.map { line.spelling(String($0.dropFirst(max(kept, 0)))) }
    }
    try console.output.write(Bytes(found.map { $0 + "\n" }.joined().utf8))
    return 0
  }
}

/// A shell's unfinished command line, with its quotes and backslashes taken out and nothing expanded.
private struct ShellLine {
  private(set) var words: [String] = []
  /// The word at the cursor.
  private(set) var current: String = ""
  /// The quote that is open at the cursor.
  private(set) var quote: Character?

  init(_ line: String) {
    var rest: Substring = line[...]
    while let character = rest.popFirst() {
      switch (character, quote) {
      case ("\\", nil), ("\\", "\""): current += rest.popFirst().map(String.init) ?? ""
      case ("\"", nil), ("'", nil): quote = character
      case ("\"", "\""), ("'", "'"): quote = nil
      case (" ", nil), ("\t", nil): if !current.isEmpty { words.append(exchange(&current, with: "")) }
      default: current.append(character)
      }
    }
  }

  /// Text spelled so that, at the cursor, the shell takes all of it literally.
  func spelling(_ text: String) -> String {
    text.unicodeScalars.map { scalar in
      let isSpecial: Bool =
        quote == nil
        ? " !\"#$&'()*;<>?[\\]^`{|}~".unicodeScalars.contains(scalar) : "\"$\\`".unicodeScalars.contains(scalar)
      return switch (scalar, quote) {
      case ("'", "'"): #"'\''"#
      case (_, "'"): String(scalar)
      case ("!", "\""): #""\!""#
      default: (isSpecial ? "\\" : "") + String(scalar)
      }
    }.joined()
  }
}
