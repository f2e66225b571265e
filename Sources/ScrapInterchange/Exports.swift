@_exported import ScrapNotes
