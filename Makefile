PYTHON ?= python3
EXTRAS ?= dev
BIN := .venv/bin

.PHONY: run test lint

run: .venv/.run
	@$(BIN)/puzzlebot

test: .venv/.$(EXTRAS)
	$(BIN)/pytest -q -n 3

lint: .venv/.$(EXTRAS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	@touch $@

.venv/.$(EXTRAS): pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e '.[$(EXTRAS)]'
	@touch $@
