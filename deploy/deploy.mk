.PHONY: rehearse-install check-wheels check-arm

# As root, with the packages debootstrap and systemd-container. It installs nothing on this machine.
rehearse-install: $(VENV)/.test
	$(BIN)/python -m tests.deploy.rehearsal $(ARGS)

check-wheels: $(VENV)/.test
	$(BIN)/python -m tests.deploy.wheels

# On Debian, with the package qemu-user-static. It installs nothing on this machine.
check-arm: $(VENV)/.test
	$(BIN)/python -m tests.deploy.arm
