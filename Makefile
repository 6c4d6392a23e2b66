PYTHON ?= python3
BIN := .venv/bin
MESSAGES := --locale zh_Hans --add-location file --no-wrap --no-obsolete --ignore node_modules --ignore tests
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4
CORE := tests/accounts tests/engine tests/tables/live tests/tables/services tests/tables/views tests/tournaments/formats

# The tests start hundreds of processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test-quick test test-slow test-production bench-load bench-recovery bench-strength lint messages extract-messages

# Pass options to `dizhu serve` like this: make run ARGS="--port 8080"
run: .venv/.installed
	@$(BIN)/dizhu serve $(ARGS)

# The core, with no browser, for use while you work. Add your feature like this: make test-quick ARGS=tests/tables/chat
test-quick: .venv/.installed-test
	$(PYTEST) -m "not slow" --first-cases $(CORE) $(ARGS)

test: .venv/.installed-test
	$(PYTEST) -m "not slow" $(ARGS)

# These two start throw-away PostgreSQL and Redis servers, which must be installed.
test-slow: .venv/.installed-test
	$(PYTEST) -m slow $(ARGS)

test-production: .venv/.installed-test
	DIZHU_TEST_BACKEND=production $(PYTEST) -m "not slow" --first-cases tests/tables tests/tournaments --ignore tests/tables/records $(ARGS)

# All the scenarios, or one like this: make bench-load ARGS="players --production"
bench-load: .venv/.installed-test
	$(BIN)/python -m tests.benchmarks.load $(ARGS)

bench-recovery: .venv/.installed-test
	$(BIN)/python -m tests.benchmarks.recovery $(ARGS)

bench-strength: .venv/.installed-test
	$(BIN)/python -m tests.benchmarks.classic_levels $(ARGS)
	$(BIN)/python -m tests.benchmarks.chuxiong_expert $(ARGS)

lint: .venv/.installed-lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --no -- biome ci .
	npx --no -- tsc
	$(BIN)/dizhu makemigrations --check --dry-run

# Both need GNU gettext.
messages: extract-messages
	$(BIN)/dizhu compilemessages --ignore .venv --ignore node_modules

extract-messages: .venv/.installed
	$(BIN)/dizhu makemessages $(MESSAGES)
	$(BIN)/dizhu makemessages $(MESSAGES) --domain djangojs

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Dizhu needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable .
	@touch $@

.venv/.installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".[$*]"
	@touch $@

node_modules/.installed: package.json tests/system/api/clients/package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
