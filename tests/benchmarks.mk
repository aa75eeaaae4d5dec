.PHONY: bench

BENCHMARKS ?= table crowd evening amending durability weekend pages camera busy_camera boards pictures forecast seats lights gameops messages atlantis horizon printing

# Every figure in docs/figures.md. Choose some with BENCHMARKS="table lights". It needs a quiet machine.
bench: system-packages $(VENV)/.test
	@failed=0; for name in $(BENCHMARKS); do \
		echo "== $$name, at $$(date +%H:%M)"; $(BIN)/python -m tests.benchmarks.$$name || failed=1; \
	done; exit $$failed
