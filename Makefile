PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint install-check requirements

demo: $(VENV)/.installed
	$(BIN)/firstreply demo

test: $(VENV)/.installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

install-check: $(VENV)/.installed-dev
	PYTHON=$(BIN)/python bash .ci/install-check

# Pins what a Procfile host installs, from a clean environment, and the action's share of it.
requirements:
	set -e; scratch=$$(mktemp -d); $(PYTHON) -m venv $$scratch; $$scratch/bin/pip install -q '.[postgres]'; \
	{ echo '# Made by `make requirements`.'; $$scratch/bin/pip freeze --exclude firstreply; } \
	  | sed "s/^uvloop==.*/&; sys_platform != 'win32'/" > requirements.txt; rm -r $$scratch
	kept=$$(sed -n 's/==.*/==/p' requirements-action.txt | paste -sd '|' -); \
	{ grep '^#' requirements-action.txt; grep -E "^($$kept)" requirements.txt; } > requirements-action.new
	mv requirements-action.new requirements-action.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "firstreply needs Python 3.11 or later: set PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/pip install -q --disable-pip-version-check -c requirements.txt -e .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/pip install -q --disable-pip-version-check -c requirements.txt -e '.[dev,postgres]'
	@touch $@ $(VENV)/.installed
