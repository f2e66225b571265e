@_exported import ScrapDocument
