import CSystem

/// Chromium without a window, run once with a profile that is thrown away.
struct Browser {
  private static let programs: [String] = [
    "chromium", "chromium-browser", "google-chrome", "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  ]

  var options: FileOptions = FileOptions()
  var timeLimit: Duration = .seconds(45)
  /// Further switches, which override the usual ones.
  var switches: [String] = []

  /// A PNG picture of the top of a page.
  func screenshot(of url: String) throws -> Bytes {
    try withProfile { folder in
      let path: String = folder + "/screenshot.png"
      // The page gets a while to load, and is then taken as it stands.
      let outcome: Subprocess.Outcome = try open(url, profile: folder, ["--screenshot=\(path)", "--timeout=20000"])
      guard let bytes = try? FileContent(contentsOf: path).bytes(), WebPage.pictureExtension(of: bytes) == "png" else {
        throw ScrapError.noScreenshot(url, outcome: outcome, timeLimit: timeLimit)
      }
      return bytes
    }
  }

  func withProfile<Result>(_ body: (_ folder: String) throws -> Result) throws -> Result {
    let folder: String = FileManager.default.temporaryDirectory.path + "/scrap-browser-" + .random(byteCount: 8)
    try Disk.makeFolder(folder, permissions: 0o700)
    defer { try? Disk.removeAll(folder) }
    return try body(folder)
  }

  /// Runs the first browser that is installed. `url` starts with a scheme, so it is never taken for a switch.
  func open(_ url: String, profile: String, _ task: [String]) throws -> Subprocess.Outcome {
    let arguments: [String] =
      [
        "--headless", "--user-data-dir=\(profile)/profile", "--window-size=1280,800", "--hide-scrollbars",
        "--no-first-run", "--disable-gpu", "--disable-extensions", "--mute-audio", "--password-store=basic",
        "--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings",
      ]
      // Chromium refuses to start its sandbox as root.
      + (geteuid() == 0 ? ["--no-sandbox"] : []) + task + switches + [url]
    for program in Self.programs {
      // Its crash reporter and its sockets ignore the profile, and would leave files behind.
      let folders: [String] = ["XDG_CONFIG_HOME", "XDG_CACHE_HOME", "TMPDIR"].map { "\($0)=\(profile)" }
      var process = Subprocess("env", folders + [program] + arguments)
      process.input = .null
      process.output = .captured(limit: 16 << 20)
      process.errors = .null
      process.timeLimit = timeLimit
      process.hasOwnGroup = true
      let outcome: Subprocess.Outcome = try process.run { try options.report("Taking a screenshot", 0, of: 1) }
      if outcome.status != Self.notFoundStatus { return outcome }
    }
    throw ScrapError.notInstalled("chromium", toFetch: url)
  }

  /// How `env` exits when it finds no such program.
  private static let notFoundStatus: Int32 = 127
}
