# Needs only Python 3.11 or newer. Where uv is not installed, a private copy goes into .tools.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
HOST = $(UV) run --locked --no-dev
DEMO = $(HOST) --extra demo tressette demo
HAS_NO_TOKEN = from bot.hosting.mistakes import misplaced_token; from bot.core.settings import Settings; \
	raise SystemExit(bool(Settings.load().token or misplaced_token()))

.PHONY: run demo test format screenshots translations

run: $(UV)
	@$(UV) sync --locked --no-dev --inexact
	@if $(HOST) python -c '$(HAS_NO_TOKEN)' 2>/dev/null; then \
		echo "DISCORD_TOKEN is not set, so here is the demo instead of the bot."; exec $(DEMO); \
	else exec $(HOST) tressette run; fi

demo: $(UV)
	$(DEMO)

test: $(UV)
	$(UV) run --locked ruff check
	$(UV) run --locked ruff format --check
	$(UV) run --locked mypy
	$(UV) run --locked lint-imports
	$(UV) run --locked pytest -q -n auto -rfEs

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
