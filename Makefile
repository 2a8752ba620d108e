# Each target sets up what it needs: uv, the locked dependencies and, where it may, system packages.
PYTHON ?= python3
UV := .tools/bin/uv
RUN := $(UV) run --frozen

.PHONY: demo test site bench pictures setup

demo: setup
	sh scripts/system-packages.sh pango
	rm -rf site/demo
	$(RUN) gamerunner kit mobhits --players 5 --out site/demo

test: setup
	sh scripts/system-packages.sh pango chromium
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) pytest -q -n auto

site: setup
	sh scripts/system-packages.sh pango
	for setting in mobhits gapnack sevenmarch mourning; do \
		rm -rf site/$$setting && $(RUN) gamerunner kit $$setting --players 12 --out site/$$setting || exit 1; \
	done

bench: setup
	sh scripts/system-packages.sh pango chromium
	$(RUN) --group bench python -m benchmarks $(ARGS)

pictures: setup
	sh scripts/system-packages.sh pango chromium
	$(RUN) python scripts/pictures.py

setup: $(UV)
	$(UV) sync --frozen --inexact --quiet --compile-bytecode
	$(RUN) python -m compileall -q generator

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
