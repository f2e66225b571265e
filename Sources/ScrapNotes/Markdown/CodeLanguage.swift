/// What the code of some languages looks like.
struct CodeLanguage: Sendable {
  enum Shape {
    case program
    /// Data, in which a name before ":" or "=" is a key.
    case keyed
    case markup
    case diff
  }

  let lineComments: [String]
  let blockComment: (open: String, close: String)?
  let quotes: String
  let keywords: Set<String>
  let ignoresCase: Bool
  let shape: Shape
  private let names: Set<String>

  /// The language that the word after a fence names.
  init?(named name: String) {
    let word = String(name.lowercased().prefix { !"{,:".contains($0) })
    guard let language = Self.all.first(where: { $0.names.contains(word) }) else { return nil }
    self = language
  }

  private init(
    _ names: String, lineComments: [String] = [], blockComment: (String, String)? = nil, quotes: String = "\"'",
    ignoresCase: Bool = false, shape: Shape = .program, keywords: String = ""
  ) {
    self.names = Set(names.split(separator: " ").map(String.init))
    self.lineComments = lineComments
    self.blockComment = blockComment
    self.quotes = quotes
    self.keywords = Set(keywords.split(whereSeparator: \.isWhitespace).map(String.init))
    self.ignoresCase = ignoresCase
    self.shape = shape
  }

  private static let all: [CodeLanguage] = [
    CodeLanguage(
      "js javascript jsx mjs ts typescript tsx dataviewjs", lineComments: ["//"], blockComment: ("/*", "*/"),
      quotes: "\"'`",
      keywords: """
        async await break case catch class const continue default delete do else enum export extends false finally for
        from function if implements import in instanceof interface let new null of return static super switch this
        throw true try type typeof undefined var void while yield
        """),
    CodeLanguage(
      "c h cpp c++ cc hpp objc java cs csharp c# kotlin kt scala dart php", lineComments: ["//"],
      blockComment: ("/*", "*/"),
      keywords: """
        abstract auto bool boolean break case catch char class const continue def default delete do double else enum
        extends extern false final finally float for foreach fun function if implements import include define int
        interface long namespace new null nullptr object override package private protected public return short sizeof
        static struct super switch template this throw throws true try typedef union unsigned using val var virtual
        void when while
        """),
    CodeLanguage(
      "swift", lineComments: ["//"], blockComment: ("/*", "*/"), quotes: "\"",
      keywords: """
        actor any as async await break case catch class continue default defer do else enum extension false for func
        guard if import in init inout is let nil private protocol public repeat return self some static struct switch
        throw throws true try var where while
        """),
    CodeLanguage(
      "rust rs", lineComments: ["//"], blockComment: ("/*", "*/"), quotes: "\"",
      keywords: """
        as async await break const continue crate dyn else enum false fn for if impl in let loop match mod move mut
        pub ref return self static struct trait true type unsafe use where while
        """),
    CodeLanguage(
      "go golang", lineComments: ["//"], blockComment: ("/*", "*/"), quotes: "\"'`",
      keywords: """
        break case chan const continue default defer else false for func go if import interface map nil package range
        return select struct switch true type var
        """),
    CodeLanguage(
      "python py python3", lineComments: ["#"],
      keywords: """
        False None True and as assert async await break class continue def del elif else except finally for from
        global if import in is lambda not or pass raise return try while with yield
        """),
    CodeLanguage(
      "ruby rb perl r julia elixir", lineComments: ["#"],
      keywords: """
        and begin break case class def do else elsif end false for function if in module my next nil not or require
        rescue return self sub then true unless until use when while yield
        """),
    CodeLanguage(
      "sh bash zsh fish shell console powershell ps1 make makefile dockerfile", lineComments: ["#"],
      keywords: "case do done elif else esac export fi for function if in local return then until while"),
    CodeLanguage(
      "lua haskell hs elm", lineComments: ["--"],
      keywords: """
        and case class data do else elseif end false for function if import in instance let local module nil not of or
        return then true type where while
        """),
    CodeLanguage(
      "sql sqlite mysql postgresql dataview", lineComments: ["--"], blockComment: ("/*", "*/"), ignoresCase: true,
      keywords: """
        alter and as asc by create delete desc distinct drop from group having in index inner insert into is join key
        left like limit list not null on or order primary select set sort table union update values where with
        """),
    CodeLanguage(
      "lisp elisp emacs-lisp scheme clojure", lineComments: [";"], quotes: "\"",
      keywords: "cond def define defn defun defvar if lambda let nil setq unless when"),
    CodeLanguage(
      "tex latex", lineComments: ["%"], quotes: "",
      keywords: "begin documentclass end item section subsection usepackage"),
    CodeLanguage(
      "json jsonc json5", lineComments: ["//"], blockComment: ("/*", "*/"), quotes: "\"", shape: .keyed,
      keywords: "false null true"),
    CodeLanguage("yaml yml toml ini conf base", lineComments: ["#"], shape: .keyed, keywords: "false null true"),
    CodeLanguage("css scss less", blockComment: ("/*", "*/"), shape: .keyed, keywords: "important import media"),
    CodeLanguage("html xml svg xhtml vue", blockComment: ("<!--", "-->"), shape: .markup),
    CodeLanguage("diff patch", shape: .diff),
  ]
}
