PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test quick lint browser

run: .venv/.app
	-$(BIN)/hermit download encoder --language en
	$(BIN)/hermit app $(ARGS)

test: .venv/.dev browser
	$(BIN)/pytest $(ARGS)

quick: .venv/.dev
	$(BIN)/pytest -m "not slow" $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.app: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --editable .
	touch $@

# One known torch, so that the model tests give the same numbers everywhere.
.venv/.dev: .venv/.app
	$(BIN)/pip install --editable ".[dev,parse,neural]" torch==2.13.0
	touch $@

# The Chromium on the PATH, else Debian's where it can be installed, else Playwright's own.
browser: .venv/.dev
	command -v chromium \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium && chromium --version; } \
		|| $(BIN)/playwright install chromium
