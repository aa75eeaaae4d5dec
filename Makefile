PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint lock system-packages

# Options for the demo go in ARGS, as in: make demo ARGS="--port 9000"
demo: $(VENV)/.run
	@$(BIN)/wondertable demo $(ARGS)

# Browser tests spend much of their time waiting, so three workers suit two cores.
test: system-packages lint
	$(BIN)/pytest --numprocesses 3 --dist worksteal

lint: $(VENV)/.test node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	sh .ci/lint-scripts

system-packages:
	@sh .ci/install-system-packages

lock:
	{ head -n 1 requirements.lock; uv pip compile --quiet --universal --python-version 3.11 \
		--no-annotate --no-header --extra test pyproject.toml; } > requirements.new
	mv requirements.new requirements.lock

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: name one with PYTHON=")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml requirements.lock | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint requirements.lock --editable .
	@touch $@

$(VENV)/.test: pyproject.toml requirements.lock | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint requirements.lock --editable '.[test]'
	@touch $@ $(VENV)/.run

node_modules/.installed: package-lock.json
	npm ci --silent --ignore-scripts --no-audit --no-fund
	@touch $@

include $(wildcard */*.mk)
