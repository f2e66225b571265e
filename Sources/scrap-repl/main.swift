import LineEditor
import ScrapCLI

extension LineEditor: LineReader {
  package func readLine(prompt: String) -> TypedLine {
    switch read(prompt: prompt) {
    case .line(let line): .line(line)
    case .interrupted: .interrupted
    case .end: .end
    }
  }
}

runScrapRepl { LineEditor() }
