@_exported import ScrapHistory
