.PHONY: rehearse-install check-wheels

# As root, with the packages debootstrap and systemd-container. It installs nothing on this machine.
rehearse-install: $(VENV)/.test
	$(BIN)/python -m tests.deploy.rehearsal $(ARGS)

check-wheels: $(VENV)/.test
	$(BIN)/python -m tests.deploy.wheels
