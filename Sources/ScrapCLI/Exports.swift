@_exported import ScrapInterchange
