PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.ready

.PHONY: demo test format generated picture bench strength wheel

demo: $(READY)
	$(BIN)/ladder validate-hand --head 5 --starter 3 "black A, black 3, black 3, red 4, red 5"
	$(BIN)/ladder deal --seed 42 --players Ann,Bo,Cy | $(BIN)/ladder play --bots greedy | $(BIN)/ladder score

test: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

generated: $(READY)
	$(BIN)/python scripts/generate.py

picture: $(READY)
	$(BIN)/python scripts/picture.py

bench: .venv-bench/.ready
	.venv-bench/bin/pip install --quiet --no-deps --force-reinstall .
	.venv-bench/bin/python scripts/bench.py

strength: $(READY)
	$(BIN)/python scripts/strength.py

wheel: $(READY)
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir dist .

$(READY): pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

.venv-bench/.ready: pyproject.toml scripts/peers.txt
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/pip install --quiet --requirement scripts/peers.txt .
	touch $@
