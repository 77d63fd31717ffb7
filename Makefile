# Needs only Python 3.15+ and make: if uv is missing, it is installed into .tools/.
PYTHON ?= python3
LOCAL_UV := .tools/uv/bin/uv
UV := $(or $(shell command -v uv),$(LOCAL_UV))

.PHONY: demo test check install bench

demo: $(UV)
	@$(UV) run --quiet --frozen --no-dev wayplan demo $(ARGS)

install: $(UV)
	$(UV) sync --quiet --frozen

test: install
	$(UV) run --no-sync pytest -q -n 3 --dist loadfile $(ARGS)

check: install
	$(UV) lock --check --quiet
	$(UV) run --no-sync ruff check .
	$(UV) run --no-sync ruff format --check .
	$(UV) run --no-sync mypy
	$(UV) run --no-sync lint-imports

bench: $(UV)
	UV_PROJECT_ENVIRONMENT=.tools/bench $(UV) run --quiet --frozen --with aegra-api==0.11.0 \
		python -m benchmarks.speed.peer $(ARGS)

$(LOCAL_UV):
	@echo "Installing uv into .tools/ …"
	@$(PYTHON) -m pip install --quiet --target .tools/uv uv 2>/dev/null \
		|| { $(PYTHON) -m venv .tools/uv && .tools/uv/bin/pip install --quiet uv; }
