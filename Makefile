HOST ?= 127.0.0.1
PORT ?= 8000
PYTHON ?= python3
# A relay elsewhere, such as wss://relay.example.org, for a site on a static host.
RELAY ?= $(SHESHBESH_RELAY)

BIN := .venv/bin
PYTHON_PACKAGES := .venv/.installed
TRAINER_PACKAGES := .venv/.trainer-installed
NODE_PACKAGES := node_modules/.installed
CHECKERS := build/tools/.installed
# Two files at a time, since a browser test spends much of its time waiting.
PYTEST := $(BIN)/python -m pytest --numprocesses 2 --dist loadfile
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

need = command -v $(1) >/dev/null || { echo "$(1) is missing. Install it with: $(2)" >&2; exit 1; }

.PHONY: run build test test-all test-heavy test-browsers lint bench train catalogues wheel chromium other-browsers

run: build
	@$(BIN)/python -m relay --host $(HOST) --port $(PORT)

build: $(PYTHON_PACKAGES) $(NODE_PACKAGES)
	@$(BIN)/python -m tools.build --relay "$(RELAY)"

test: build chromium
	$(PYTEST) $(ARGS)

test-all: test test-heavy

test-heavy: build chromium other-browsers $(TRAINER_PACKAGES) $(CHECKERS)
	@$(call need,caddy,sudo apt install caddy)
	@$(call need,systemd-analyze,sudo apt install systemd)
	$(PYTEST) -m heavy $(ARGS)

test-browsers: build other-browsers
	$(PYTEST) -m heavy tests/other_browsers $(ARGS)

lint: $(PYTHON_PACKAGES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: build chromium
	$(BIN)/python -m tools.bench $(ARGS)

# Left to itself, glibc hands the trainer's large arrays back to the kernel after every batch.
train: export MALLOC_MMAP_THRESHOLD_ := 1000000000
train: export MALLOC_TRIM_THRESHOLD_ := 2000000000
train: $(TRAINER_PACKAGES)
	$(BIN)/python -m tools.train $(ARGS)

catalogues: $(PYTHON_PACKAGES)
	$(BIN)/python -m tools.build.catalogues

wheel: $(PYTHON_PACKAGES) $(NODE_PACKAGES)
	$(BIN)/python -m hatchling build --target wheel

# Playwright's own Chromium is fetched only if there is none on PATH.
chromium: $(PYTHON_PACKAGES)
	@$(BIN)/python -c 'from tools.browser import chromium_on_path as found; exit(not found())' \
		|| $(BIN)/playwright install chromium \
		|| { echo "Chromium is missing. Install it with: sudo apt install chromium" >&2; exit 1; }

other-browsers:
	@$(call need,firefox-esr,sudo apt install firefox-esr)
	@$(call need,WebKitWebDriver,sudo apt install webkit2gtk-driver)
	@$(call need,xvfb-run,sudo apt install xvfb xauth)

$(PYTHON_PACKAGES): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
		|| { echo "Python 3.11 or later is missing. Install it with: sudo apt install python3 (or from python.org)" >&2; exit 1; }
	@test -x $(@D)/bin/pip || $(PYTHON) -m venv $(@D) >/dev/null 2>&1 \
		|| { echo "Python's venv module is missing. Install it with: sudo apt install python3-venv" >&2; exit 1; }
	$(PIP) --editable ".[dev]"
	@touch $@

$(TRAINER_PACKAGES): $(PYTHON_PACKAGES)
	$(PIP) --editable ".[train]"
	@touch $@

# What checks deploy/ and the workflows, and the newest Python that the project runs on.
$(CHECKERS): Makefile
	@$(call need,micromamba,the installer that Mamba's documentation names)
	rm -rf $(@D)
	micromamba create --yes --quiet --prefix $(abspath $(@D)) --channel conda-forge \
		python=3.14 actionlint docker-compose shellcheck
	@touch $@

$(NODE_PACKAGES): package.json package-lock.json
	@$(call need,node,sudo apt install nodejs npm (or from nodejs.org))
	@$(call need,npm,sudo apt install npm)
	npm ci --include=dev --ignore-scripts --no-audit --no-fund
	@touch $@
