# shellcheck shell=bash
# What the installer tells the person who runs it.

# In /run, so that every run asks for the reboot until it has been done.
REBOOT_MARK=/run/wondertable-needs-reboot

# The terminal may have gone.
say() { printf '== %s\n' "$*" || true; }

fail() {
    printf 'Stopped: %s\n' "$*" >&2
    exit 1
}

ask_for_reboot() { touch "$REBOOT_MARK"; }
