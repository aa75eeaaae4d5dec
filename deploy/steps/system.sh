# shellcheck shell=bash
# The operating system: packages, the table's user, and the files under deploy/files.

# Both seize the seat boxes' serial ports.
UNWANTED_PACKAGES=(brltty modemmanager)
DEVICE_GROUPS=(dialout video spi gpio)

check_machine() {
    ((EUID == 0)) || fail "Only root can install. Put sudo before the command."
    [[ -d /run/systemd/system ]] || fail "systemd is not running. This is for Raspberry Pi OS; elsewhere, try make demo."
    grep -qsE '^VERSION_CODENAME=(bookworm|trixie)$' /etc/os-release ||
        fail "This system is not Bookworm or Trixie. Write Raspberry Pi OS Lite (64-bit) to the card."
    [[ $(dpkg --print-architecture) == *64 ]] ||
        fail "This system is 32-bit. Write Raspberry Pi OS Lite (64-bit) to the card."
    [[ -f $BOOT/config.txt && -f $BOOT/cmdline.txt ]] ||
        fail "$BOOT lacks config.txt or cmdline.txt, so this is not a Raspberry Pi. To try the table here, run make demo."
}

is_installed() { [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

# A new card may still be updating itself, so this waits for the lock.
apt_get() { DEBIAN_FRONTEND=noninteractive apt-get -qq --yes -o DPkg::Lock::Timeout=300 "$@"; }

install_packages() {
    local package wanted missing=()
    mapfile -t wanted <"$SOURCE/deploy/packages"
    # Only Raspberry Pi's own archive has these.
    if [[ -e /etc/rpi-issue ]]; then
        wanted+=(python3-lgpio)
        command -v rpicam-vid >/dev/null || wanted+=(rpicam-apps)
    fi
    for package in "${wanted[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]})); then
        say "Installing ${missing[*]}"
        { apt_get update && apt_get install --no-install-recommends "${missing[@]}"; } ||
            fail "apt failed, as it says above. Check that the Pi has the internet and the right date, and run this again."
    fi
    for package in "${UNWANTED_PACKAGES[@]}"; do
        if is_installed "$package"; then
            say "Removing $package, which would seize the seat boxes' ports"
            apt_get purge "$package"
        fi
    done
}

make_account() {
    local group
    id "$ACCOUNT" &>/dev/null ||
        useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin "$ACCOUNT"
    # A person's login, as made by the Imager, could use sudo.
    (($(id -u "$ACCOUNT") < 1000)) ||
        fail "The name $ACCOUNT is for the table's own user, but it is a login here. Write the card with another user name."
    for group in "${DEVICE_GROUPS[@]}"; do
        groupadd --system --force "$group"
        id -nG "$ACCOUNT" | grep -qw "$group" || usermod --append --groups "$group" "$ACCOUNT"
    done
    install -d -o "$ACCOUNT" -g "$ACCOUNT" -m 700 "$DATA"
    # Root's, so that nothing can be written to the card here in mistake for a stick.
    install -d -m 755 /media/wondertable
}

as_table() { (cd / && runuser --user "$ACCOUNT" -- "$@"); }

write_first_settings() {
    [[ -e $DATA/settings.toml ]] ||
        put "$SOURCE/deploy/settings.toml" "$DATA/settings.toml" -o "$ACCOUNT" -g "$ACCOUNT" -m 600
}

# put FROM TO [install's options]. A power cut leaves the old file or the new, never a part of one.
put() {
    install -D "${@:3}" "$1" "$2.new"
    sync "$2.new"
    mv "$2.new" "$2"
    sync "$(dirname "$2")"
}

# Each release brings its own, so going back also brings back the old unit.
install_system_files() {
    local files=$1/deploy/files name mode
    while IFS= read -r name; do
        cmp -s "$files/$name" "/$name" && continue
        [[ $name == usr/local/bin/* ]] && mode=755 || mode=644
        put "$files/$name" "/$name" -m "$mode"
        ask_for_reboot
    done < <(find "$files" -type f -printf '%P\n')
    systemctl daemon-reload
    systemctl --quiet enable wondertable.service avahi-daemon.service
}
