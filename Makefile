STAND_INS := .build/stand-ins
# The Swift runtime is linked in, so the programs start quickly and run where Swift is not installed.
RELEASE_FLAGS := -c release --static-swift-stdlib \
  -Xswiftc -Xclang-linker -Xswiftc "--config=$(CURDIR)/$(STAND_INS)/link.cfg"
# CI passes -Xswiftc -warnings-as-errors here.
SWIFT_FLAGS ?=
BIN := .build/release
JJ := $(CURDIR)/.build/jj
PREFIX ?= /usr/local

.PHONY: install deb check-install check-library check-api docs bench
.PHONY: build demo test test-sqlite test-sync lint format clean

build:
	@Scripts/install-packages build
	Packaging/make-stand-ins $(STAND_INS)
	swift build $(RELEASE_FLAGS) $(SWIFT_FLAGS) --product scrap-pkg
	swift build $(RELEASE_FLAGS) $(SWIFT_FLAGS) --product scrap-repl

# The quickest build: not optimised, without debug information, and with one batch of files for each core. It has a
# folder of its own, since other flags would make `swift test` start again. From bin/, the programs find the notepad.
QUICK_FLAGS := -debug-info-format none --disable-index-store -Xswiftc -driver-batch-size-limit -Xswiftc 1000
QUICK := .build/quick

.PHONY: quick check-first-release
quick:
	@Scripts/install-packages build
	swift build --scratch-path $(QUICK) $(QUICK_FLAGS) --product scrap-repl
	swift build --scratch-path $(QUICK) $(QUICK_FLAGS) --product scrap-pkg
	@mkdir -p $(QUICK)/bin && ln -f $(QUICK)/debug/scrap-repl $(QUICK)/debug/scrap-pkg $(QUICK)/bin/

demo: quick
	@PATH="$(CURDIR)/$(QUICK)/bin:$$PATH" Samples/demo

check-first-release: quick
	@Scripts/install-packages scripts
	mkdir -p .build/first-release
	git archive 5a33198 | tar -x -C .build/first-release
	swift build --package-path .build/first-release $(QUICK_FLAGS)
	Scripts/check-first-release .build/first-release/.build/debug $(QUICK)/bin

test:
	@Scripts/install-packages build test
	swift test $(SWIFT_FLAGS)

# It builds nothing, so run it after `make test`.
test-sqlite:
	Scripts/test-sqlite

install: build
	Packaging/install $(BIN) $(DESTDIR)$(PREFIX) $(PREFIX)

deb: build
	@Scripts/install-packages deb
	rm -f .build/scrap_*.deb
	Packaging/make-deb $(BIN) .build

check-install: deb
	@Scripts/install-packages bare-root
	Packaging/check-install .build/scrap_*.deb

.PHONY: test-debian
test-debian:
	@Scripts/install-packages bare-root
	Scripts/test-debian $(or $(RELEASE),trixie)

check-library:
	@Scripts/install-packages build scripts
	Scripts/check-library

check-api:
	@Scripts/install-packages build scripts
	Scripts/check-api $(or $(BASE),$(error name a commit with BASE=COMMIT))

docs:
	@Scripts/install-packages build scripts
	Scripts/build-docs

bench: build
	@Scripts/install-packages bench
	test -x $(JJ)/bin/jj || micromamba create --quiet --yes --prefix $(JJ) --channel conda-forge jujutsu=0.40
	PATH="$(JJ)/bin:$$PATH" Benchmarks/run $(BIN) $(ONLY)

test-sync:
	@Scripts/install-packages build sync
	swift build $(SWIFT_FLAGS)
	Scripts/test-sync .build/debug

.PHONY: test-assistants
test-assistants:
	@Scripts/install-packages build venv
	swift build $(SWIFT_FLAGS)
	python3 -m venv .build/venv
	.build/venv/bin/pip install --quiet 'mcp>=2.4,<3'
	.build/venv/bin/python Scripts/test-assistants .build/debug

.PHONY: test-faults fuzz
test-faults:
	@Scripts/install-packages build test
	SCRAP_THOROUGH=1 swift test $(SWIFT_FLAGS) --filter 'InterruptedWriteTests|DamageTests'

fuzz:
	@Scripts/install-packages build
	Scripts/fuzz $(or $(SECONDS_EACH),180) $(or $(INPUTS_EACH),-1) $(ONLY)

lint:
	swift format lint --strict --recursive --parallel Package.swift Sources Tests Samples
	@Scripts/install-packages lint
	Scripts/biome ci --error-on-warnings
	tsc --project Notepad

format:
	swift format --in-place --recursive --parallel Package.swift Sources Tests Samples
	Scripts/biome check --write

.PHONY: reference
reference:
	swift build --product scrap-pkg
	.build/debug/scrap-pkg manual reference > docs/commands.md

clean:
	rm -rf .build
