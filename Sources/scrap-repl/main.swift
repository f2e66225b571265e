import LineEditor
import ScrapCLI

extension LineEditor: LineReader {
  package func readLine(prompt: String) -> String?? {
    switch read(prompt: prompt) {
    case .line(let line): line
    case .interrupted: .some(nil)
    case .end: nil
    }
  }
}

runScrapRepl { LineEditor() }
