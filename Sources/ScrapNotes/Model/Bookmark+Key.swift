extension Bookmark {
  /// Parameters that only tell a site who sent the visitor. Those that some sites need, such as `ref`, are not here.
  private static let trackers: Set<String> = [
    "fbclid", "gclid", "gclsrc", "dclid", "gbraid", "wbraid", "gad_source", "gad_campaignid", "srsltid", "_ga", "_gl",
    "msclkid", "twclid", "ttclid", "yclid", "ysclid", "li_fat_id", "igshid", "igsh", "mibextid", "mc_cid", "mc_eid",
    "mkt_tok", "_hsenc", "_hsmi", "__hssc", "__hstc", "__hsfp", "hsctatracking", "vero_id", "vero_conv", "oly_anon_id",
    "oly_enc_id", "ck_subscriber_id", "ml_subscriber", "ml_subscriber_hash", "s_cid", "s_kwcid", "wt.mc_id", "wt_mc",
    "ref_src", "ref_url", "_openstat", "epik", "rb_clickid", "wickedid",
  ]
  private static let trackerPrefixes: [String] = ["utm_", "mtm_", "pk_campaign", "pk_kwd", "pk_source", "pk_medium"]
  /// Names that are trackers at these sites, and may mean anything elsewhere.
  private static let siteTrackers: [String: Set<String>] = [
    "youtube.com": ["si", "feature"], "youtu.be": ["si", "feature"], "open.spotify.com": ["si"],
    "twitter.com": ["s", "t"], "x.com": ["s", "t"],
  ]

  /// What the addresses of one page share.
  ///
  /// Tracking parameters, a last slash, http for https, the usual port, or capitals in the host make no other page.
  package static func key(for url: String) -> String {
    let start: Bytes = url.utf8.prefix(8).map(\.asciiLowercased)
    guard let scheme = ["http://", "https://"].first(where: { start.starts(with: $0.utf8) }) else { return url }
    let rest: ArraySlice<UInt8> = Bytes(url.utf8).dropFirst(scheme.utf8.count)
    let authority: ArraySlice<UInt8> = rest.prefix { !$0.isOne(of: "/?#") }
    let path: ArraySlice<UInt8> = rest[authority.endIndex...].prefix { !$0.isOne(of: "?#") }
    let query: ArraySlice<UInt8> = rest[path.endIndex...].prefix { !$0.isOne(of: "#") }
    let fragment: ArraySlice<UInt8> = rest[query.endIndex...]

    var host: String = String(utf8: authority).lowercased()
    let port: String = scheme == "http://" ? ":80" : ":443"
    if host.hasSuffix(port) { host.removeLast(port.count) }
    let local: Set<String> = siteTrackers.first { ("." + host).hasSuffix("." + $0.key) }?.value ?? []
    let kept: [String] = query.dropFirst().split { $0.isOne(of: "&") }.filter { parameter in
      let name: String = String(utf8: parameter.prefix { !$0.isOne(of: "=") }).lowercased()
      return !trackers.contains(name) && !local.contains(name) && !trackerPrefixes.contains(where: name.hasPrefix)
    }.map { String(utf8: $0) }
    return "https://" + host + withoutLastSlash(path) + (kept.isEmpty ? "" : "?" + kept.joined(separator: "&"))
      + (withoutLastSlash(fragment) == "#" ? "" : withoutLastSlash(fragment))
  }

  private static func withoutLastSlash(_ part: ArraySlice<UInt8>) -> String {
    String(utf8: part.dropLast(part.last == UInt8(ascii: "/") ? 1 : 0))
  }
}
