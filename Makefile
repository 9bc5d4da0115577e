PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# Without its bytecode, each process that the tests start would compile the whole project again.
unexport PYTHONDONTWRITEBYTECODE

PYTEST := $(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder
NODE_TOOLS := tests/scripts/node_modules/.package-lock.json

.PHONY: run quick test test-scripts lint pins windows

run: .venv/.run
	$(BIN)/garbage-league serve --demo $(ARGS)

quick: .venv/.dev test-scripts
	$(PYTEST) -m "not slow" $(ARGS)

test: .venv/.dev test-scripts
	$(PYTEST) $(ARGS)

test-scripts:
	node --test tests/scripts/*.test.js

lint: .venv/.dev $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd tests/scripts && npm run --silent lint

# Needs micromamba and makensis. The installer is left in dist/.
windows: .venv/.dev
	deploy/windows/build

# One file serves every system and every Python from 3.11.
pins: | .venv/.dev
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--quiet --no-header --no-annotate -o constraints.txt

$(NODE_TOOLS): tests/scripts/package.json tests/scripts/package-lock.json
	cd tests/scripts && npm ci

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.run
