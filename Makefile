PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest -q -n auto --dist worksteal
WEB := src/taverndice/web
SCRIPTS := $(WEB)/static src/taverndice/hosts/tab/scripts site/*.mjs

.PHONY: site guests-site test test-long format browser bench bench-site bench-guests bench-kills pins

test: .venv/.test browser
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check $(WEB)/templates
	! LC_ALL=C.UTF-8 grep -rnE '.{101}' $(WEB)/templates # the formatter cannot break an expression
	$(BIN)/oxfmt --check $(SCRIPTS)
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(PYTEST) -m "not long"

test-long: .venv/.test browser
	$(PYTEST) -m long

format: .venv/.test
	$(BIN)/ruff format .
	$(BIN)/djangofmt $(WEB)/templates
	$(BIN)/oxfmt $(SCRIPTS)

# The system's Chromium if there is one or root can install one, and otherwise Playwright's own.
browser: .venv/.test
	@{ command -v chromium-headless-shell || command -v chromium || command -v google-chrome; } >/dev/null \
	  || { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium-headless-shell; } \
	  || $(BIN)/playwright install chromium

# The tavern as static files, in dist/site. Only this needs Node.
# BROKER=, STUN= and TURN= name servers for guests: see docs/remote-play.md.
site: .venv/.site site/node_modules/.package-lock.json
	$(BIN)/python site/build.py $(FOLDER)

# For the tests and the benchmark of guests, whose broker and relay are under .ci/sealed.
guests-site:
	$(MAKE) site FOLDER=guests BROKER=http://10.25.0.1:9000 STUN= \
	  TURN='turn:guest:password@10.25.0.1:3478?transport=tcp'

site/node_modules/.package-lock.json: site/package-lock.json
	npm ci --prefix site --ignore-scripts --no-audit --no-fund

# `make bench ARGS=--tiny` only shows that they run.
bench: .venv/.bench
	@status=0; for script in bench/bench_*.py; do \
	  $(BIN)/python $$script $(ARGS) || { echo "$$script failed"; status=1; }; done; exit $$status

bench-site: .venv/.bench site
	$(BIN)/python bench/site_speed.py $(ARGS)

bench-guests: .venv/.bench guests-site
	.ci/sealed $(BIN)/python bench/site_guests.py $(ARGS)

bench-kills: .venv/.bench site
	$(BIN)/python bench/site_kills.py $(ARGS)

# Brings constraints.txt into line with pyproject.toml. `ARGS=--upgrade` moves every pin forward.
pins: .venv/.ci
	$(BIN)/uv pip compile --quiet --universal --all-extras --only-binary :all: --no-annotate \
	  --python-version 3.11 --custom-compile-command "make pins" $(ARGS) pyproject.toml -o constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.site .venv/.test .venv/.bench .venv/.ci: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	@touch $@
