import ScrapCLI

runScrapPkg()
