import ScrapFiles

/// How text looks on a terminal. Styles combine in an array literal, as in `[.bold, .red]`.
struct Style: Hashable, Sendable, ExpressibleByArrayLiteral {
  /// The terminal's own palette, which its theme fits to a light or dark background.
  private enum Color: Int { case black, red, green, yellow, blue, magenta, cyan, white }

  /// A bit for each Select Graphic Rendition code from 1 to 9.
  private var attributes: UInt16 = 0
  private var color: Color?
  private(set) var isOnPaper: Bool = false
  private(set) var target: String?

  static let plain: Style = []
  static let bold = Style(attribute: 1)
  static let dim = Style(attribute: 2)
  static let italic = Style(attribute: 3)
  static let underline = Style(attribute: 4)
  static let inverse = Style(attribute: 7)
  static let strikethrough = Style(attribute: 9)

  static let black = Style(color: .black)
  static let red = Style(color: .red)
  static let green = Style(color: .green)
  static let yellow = Style(color: .yellow)
  static let blue = Style(color: .blue)
  static let magenta = Style(color: .magenta)
  static let cyan = Style(color: .cyan)
  static let white = Style(color: .white)

  /// Dark ink on ruled yellow, whatever the terminal's theme.
  static let paper: Style = {
    var style: Style = .plain
    style.isOnPaper = true
    return style
  }()

  /// Makes text clickable if the address is of the web or mail. Other schemes could start any program.
  static func link(_ address: String) -> Style {
    var style: Style = .plain
    let start: String = String(utf8: address.utf8.prefix(8)).lowercased()
    guard address.utf8.count <= 2000, ["http://", "https://", "mailto:"].contains(where: start.hasPrefix) else {
      return style
    }
    style.target = String(
      utf8: address.utf8.flatMap { (0x21...0x7E).contains($0) ? [$0] : Bytes("%\(String(hex: [$0]))".utf8) })
    return style
  }

  /// Where styles disagree, the last wins.
  init(arrayLiteral styles: Style...) {
    for style in styles {
      attributes |= style.attributes
      color = style.color ?? color
      isOnPaper = isOnPaper || style.isOnPaper
      target = style.target ?? target
    }
  }

  private init(attribute: Int) { attributes = 1 << attribute }

  private init(color: Color) { self.color = color }

  /// The escape sequences that turn this style on and off.
  var escapes: (on: String, off: String) {
    var codes: [String] = (1...9).filter { attributes >> $0 & 1 == 1 }.map(String.init)
    if isOnPaper {
      // The ruling is a grey-blue underline. Faint text would be blended with the wrong background.
      let inks: [Int] = [235, 124, 28, 94, 25, 90, 24, 242]
      let ink: Int = inks[(color ?? (codes.contains("2") ? .white : .black)).rawValue]
      codes = codes.filter { $0 != "2" && $0 != "4" } + ["4;38;5;\(ink);48;5;229m\u{1B}[58:5:110"]
    } else if let color {
      codes.append(String(30 + color.rawValue))
    }
    let look: (on: String, off: String) =
      codes.isEmpty ? ("", "") : ("\u{1B}[\(codes.joined(separator: ";"))m", "\u{1B}[0m")
    guard let target else { return look }
    return ("\u{1B}]8;;\(target)\u{1B}\\" + look.on, look.off + "\u{1B}]8;;\u{1B}\\")
  }
}
