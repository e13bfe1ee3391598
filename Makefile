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

NEW_ENOUGH := -c "import sys; sys.exit(sys.version_info < (3, 11))"
NODE_TOOLS := tests/scripts/node_modules/.bin
PYODIDE := referee/phone/node_modules
# One more than the cores, since many tests wait for a server or a browser.
WORKERS = $(shell $(BIN)/python -c "import os; print(min(os.cpu_count() + 1, 5))")

# Without cached bytecode, each server and command that a test starts compiles the whole package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve app test lint release-check bench fuzz messages options pins

serve: $(READY)
	$(BIN)/referee serve $(ARGS)

app: $(READY) $(PYODIDE)
	$(BIN)/python -m referee.phone.build build/app

test: $(READY_TO_DEVELOP)
	$(BIN)/pytest -q -n $(WORKERS) --dist worksteal $(if $(ALL),,-m "not lengthy") $(ARGS)

lint: $(READY_TO_DEVELOP) $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NODE_TOOLS)/oxlint --deny-warnings referee/web/static referee/api/static referee/phone/scripts referee/phone/compile.js
	$(NODE_TOOLS)/tsc --project tests/scripts

release-check: $(READY_TO_DEVELOP)
	.ci/release-check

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

$(NODE_TOOLS): tests/scripts/package.json
	npm install --prefix tests/scripts --no-audit --no-fund --no-package-lock --silent
	touch $@

$(PYODIDE): referee/phone/package.json
	npm install --prefix referee/phone --no-audit --no-fund --no-package-lock --silent
	touch $@

# A .venv that an older Python left behind is made again.
.venv/checked:
	@$(PYTHON) $(NEW_ENOUGH) || { echo "The referee needs Python 3.11 or later, and $(PYTHON) is not that. Install one, and name it: make serve PYTHON=python3.12"; exit 1; }
	$(BIN)/python $(NEW_ENOUGH) 2>/dev/null || $(PYTHON) -m venv --clear .venv
	echo done > $@

$(READY): pyproject.toml constraints.txt | .venv/checked
	$(BIN)/pip install -q -c constraints.txt -e .
	echo done > $@

$(READY_TO_DEVELOP): pyproject.toml constraints.txt | .venv/checked
	$(BIN)/pip install -q -c constraints.txt -e ".[dev]"
	echo done > $(READY)
	echo done > $@
