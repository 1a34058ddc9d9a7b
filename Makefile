# Needs only Python 3.11 or newer. Where uv is not installed, a private copy goes into .tools.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)

.PHONY: run demo test format screenshots translations

run: $(UV)
	$(UV) run --locked --no-dev --extra demo tressette run --or-demo

demo: $(UV)
	$(UV) run --locked --no-dev --extra demo tressette demo

test: $(UV)
	$(UV) run --locked ruff check
	$(UV) run --locked ruff format --check
	$(UV) run --locked mypy
	$(UV) run --locked pytest -q -n auto

format: $(UV)
	$(UV) run --locked ruff format
	$(UV) run --locked ruff check --fix

translations: $(UV)
	$(UV) run --locked python -m tools.translations

screenshots: $(UV)
	$(UV) run --locked python -m tools.screenshots

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv
