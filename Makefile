PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Releases 0.1.0, 0.2.0 and 0.3.0.
RELEASES ?= 617d71d a35a995 deecc2b
RELEASED := $(RELEASES:%=.venv-%)
READY := $(VENV)/.ready

.PHONY: demo test format generated picture bench strength wheel wine compare

demo: $(READY)
	$(BIN)/ladder validate-hand --head 5 --starter 3 "black A, black 3, black 3, red 4, red 5"
	$(BIN)/ladder deal --seed 42 --players Ann,Bo,Cy | $(BIN)/ladder play --bots greedy | $(BIN)/ladder score

test: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses auto

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

generated: $(READY)
	$(BIN)/python scripts/generate.py

picture: $(READY)
	$(BIN)/python scripts/picture.py

bench: .venv-bench/.ready $(lastword $(RELEASED))/.ready
	.venv-bench/bin/pip install --quiet --no-deps --force-reinstall .
	RELEASE=$(lastword $(RELEASED))/bin/ladder PYTHONPATH=tests \
		.venv-bench/bin/python scripts/bench.py $(PARTS)

compare: $(READY) $(RELEASED:=/.ready)
	for release in $(RELEASED); do \
		$(BIN)/python scripts/compare.py $$release/bin/ladder $(SEED) || exit 1; \
	done

strength: $(READY)
	$(BIN)/python scripts/strength.py $(PARTS)

wheel: $(READY)
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir dist .

# pip goes by this system in choosing dependencies, so those for Windows alone are named here.
wine: wheel .venv-wine/python.exe .venv-wine/bcryptprimitives.dll
	$(BIN)/pip install --quiet --upgrade --target .venv-wine/Lib/site-packages --only-binary :all: \
		--platform win_amd64 --python-version 3.12 $$(ls -t dist/*.whl | head -1) colorama
	$(BIN)/python scripts/wine.py .venv-wine

.venv-wine/python.exe:
	micromamba create --quiet --yes --platform win-64 -c conda-forge -p $(CURDIR)/$(@D) python=3.12

# The workbook reader takes random bytes from this library, which Windows has and Wine 8 lacks.
.venv-wine/bcryptprimitives.dll: | .venv-wine/python.exe
	printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' > $(@:.dll=.def)
	x86_64-w64-mingw32-ld --shared --entry 0 --output $@ $(@:.dll=.def)

# A Python that is too old is refused, and an environment that another one made is cleared.
define new_environment
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "ladder needs Python 3.11 or later, and $(PYTHON) is not that." >&2; \
		echo "Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.13" >&2; exit 1; }
	$(PYTHON) -m venv $(if $(wildcard $(@D)/pyvenv.cfg),--clear) $(@D)
endef

$(READY): pyproject.toml
	$(new_environment)
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

$(RELEASED:=/.ready): .venv-%/.ready:
	$(new_environment)
	git archive --format tar.gz --prefix release/ --output $(@D)/release.tar.gz $*
	$(@D)/bin/pip install --quiet $(@D)/release.tar.gz
	touch $@

.venv-bench/.ready: pyproject.toml scripts/peers.txt
	$(new_environment)
	.venv-bench/bin/pip install --quiet --requirement scripts/peers.txt .
	touch $@
