@_exported import ScrapVerbs
