PYTHON ?= python3
BIN := .venv/bin
# Outside the checkout, because Gitea runs as another user who must be able to read it.
export PRGATE_TEST_PROGRAMS ?= /tmp/prgate-test-programs
export PRGATE_TEST_CLIENTS ?= $(PRGATE_TEST_PROGRAMS)-clients
# Names from tests/clients/pins.txt. Empty means all.
export CLIENTS ?=

.PHONY: demo test lint integration clients bench docs

demo: .venv/installed
	@PATH="$(CURDIR)/$(BIN):$$PATH" sh examples/demo.sh

test: lint
	$(BIN)/pytest -n auto --ignore tests/integration --ignore tests/clients

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

integration: .venv/installed-dev
	sh scripts/install-test-programs.sh
	$(BIN)/pytest tests/integration

clients: .venv/installed-dev
	sh scripts/install-clients.sh $(CLIENTS)
	sh scripts/loopback-only.sh $(BIN)/pytest tests/clients

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks

docs: .venv/installed-dev
	$(BIN)/python -m scripts.generate_docs

# Two things would slow every start: the launcher that an older pip writes, and the .pth file of setuptools.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade pip
	$(BIN)/python -m pip uninstall --quiet --yes setuptools 2>/dev/null
	$(BIN)/python -m pip install --quiet --constraint requirements-dev.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	touch $@
