ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
READY := .venv/installed
READY_TO_DEVELOP := .venv/installed-dev
CATALOGUE := referee/locale/vi/LC_MESSAGES/referee.po

.PHONY: serve test lint bench fuzz messages options pins

serve: $(READY)
	$(BIN)/referee serve $(ARGS)

test: $(READY_TO_DEVELOP)
	$(BIN)/pytest -q -n auto --maxprocesses 4 $(ARGS)

lint: $(READY_TO_DEVELOP)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY_TO_DEVELOP)
	$(BIN)/python -m benchmarks $(ARGS)

fuzz: $(READY_TO_DEVELOP)
	$(BIN)/pip install -q -c constraints.txt atheris
	$(BIN)/python -m tests.fuzz text build/fuzz/text -max_total_time=600
	$(BIN)/python -m tests.fuzz json build/fuzz/json -max_total_time=600

messages: $(READY_TO_DEVELOP)
	mkdir -p build
	$(BIN)/pybabel extract -F referee/locale/babel.cfg --no-location -o build/referee.pot referee
	$(BIN)/pybabel update -i build/referee.pot -o $(CATALOGUE) -l vi -w 120 --no-fuzzy-matching --ignore-obsolete
	$(BIN)/pybabel compile -d referee/locale -D referee

options: $(READY_TO_DEVELOP)
	$(BIN)/python -m tests.generated

pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate -o constraints.txt

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

$(READY): pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(BIN)/pip install -q -c constraints.txt -e .
	echo done > $@

$(READY_TO_DEVELOP): pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(BIN)/pip install -q -c constraints.txt -e ".[dev]"
	echo done > $(READY)
	echo done > $@
