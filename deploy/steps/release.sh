# shellcheck shell=bash
# Each version has a folder of its own, and a link says which one runs. So an upgrade is built while
# the old version serves, and going back needs no internet.

RELEASES=/opt/wondertable/releases
CURRENT=/opt/wondertable/current
PREVIOUS=/opt/wondertable/previous
BACKUPS=/var/backups/wondertable
SHIPPED=(pi_app firmware deploy Makefile README.md pyproject.toml requirements.lock)

shipped_files() {
    (cd "$1" && find "${SHIPPED[@]}" \( -name __pycache__ -o -path firmware/build \) -prune -o -type f -print0) |
        LC_ALL=C sort --zero-terminated
}

# Named by what is in it, and by the Python that its packages are for.
release_folder() {
    local digest
    digest=$({
        /usr/bin/python3 -c 'import sys; print(sys.version_info[:2])'
        shipped_files "$1" | (cd "$1" && xargs --null sha256sum)
    } | sha256sum)
    echo "$RELEASES/${digest:0:12}"
}

build_release() {
    local release=$1
    [[ ! -e $release/built ]] || return 0
    say "Building version ${release##*/}, which takes a few minutes"
    rm -rf "$release"
    mkdir -p "$release"
    shipped_files "$SOURCE" | tar -C "$SOURCE" --create --null --files-from - --mode u=rwX,go=rX |
        tar -C "$release" --extract --no-same-owner --touch
    # spidev and lgpio have no wheels for a Pi, so apt's are borrowed.
    /usr/bin/python3 -m venv --system-site-packages "$release/venv"
    # Editable, so that `wondertable seats flash` finds the firmware beside the code.
    "$release/venv/bin/pip" install --quiet --no-cache-dir --only-binary :all: \
        --constraint "$release/requirements.lock" --editable "$release" ||
        fail "pip failed, as it says above. The table is as it was. Check the Pi's internet and date, and run this again."
    # The table's user cannot write here, and would otherwise compile everything at every start.
    "$release/venv/bin/python" -m compileall -q "$release/pi_app"
    make --silent -C "$release" firmware >/dev/null
    sync --file-system "$release"
    touch "$release/built"
}

move_to() {
    local release=$1 old
    old=$(readlink "$CURRENT") || old=$release
    if [[ $old == "$release" ]]; then
        switch_to "$release"
        start_table || fail "The table is not serving. Its page, or journalctl -u wondertable, says why."
    else
        upgrade "$old" "$release"
    fi
}

upgrade() {
    local old=$1 new=$2 status
    status=$(unit_says StatusText)
    # Stopped first, so that no move comes after the backup.
    stop_table
    back_up "$old" "$new"
    switch_to "$new"
    if start_table; then
        link "$old" "$PREVIOUS"
        find "$RELEASES" -mindepth 1 -maxdepth 1 ! -path "$old" ! -path "$new" -exec rm -rf {} +
        say "Upgraded from ${old##*/} to ${new##*/}. To undo that: sudo deploy/install --go-back"
        return
    fi
    show_log
    # If the old version served before and will not now, the new one has spoilt the game.
    return_to "$old" || { [[ $status == Serving ]] && return_to "$old" with-backup; } ||
        fail "Neither version serves. The table's page, or the log above, says why. The game is backed up in $BACKUPS."
    fail "The new version did not serve, as its log says above. The old one is serving again, with the game as it was."
}

back_up() {
    local old=$1 new=$2 backup
    backup=$BACKUPS/$(date +%Y%m%d-%H%M%S)-${old##*/}.zip
    install -d -o "$ACCOUNT" -g "$ACCOUNT" -m 700 "$BACKUPS"
    if [[ -e $DATA/journal.sqlite ]]; then
        say "Backing up the game"
        # The old version knows its own files best, but it may be the thing that is broken.
        if ! run_release "$old" backup "$backup" && ! run_release "$new" backup "$backup"; then
            start_table || true
            fail "The game could not be backed up, so the table was not upgraded. Mend what is said above."
        fi
    fi
    link "$backup" "$old/backup.zip"
}

go_back() {
    local old new
    old=$(readlink "$PREVIOUS") || fail "There is no earlier version to go back to."
    new=$(readlink "$CURRENT")
    [[ -z ${1-} || -e $old/backup.zip ]] || fail "The backup from before the upgrade is not in $BACKUPS. Try --go-back."
    if return_to "$old" "$@"; then
        rm "$PREVIOUS"
        say "The table is back on version ${old##*/}."
        return
    fi
    show_log
    return_to "$new" || fail "Neither version serves. The table's page, or journalctl -u wondertable, says why."
    [[ -z ${1-} ]] || fail "The earlier version did not serve, so the newer one is serving again. Check its game."
    fail "The earlier version cannot use today's game or settings, as its log says above, so the newer" \
        "one is serving again. --go-back-with-backup returns to the game as it was before the upgrade."
}

return_to() {
    stop_table
    if [[ -n ${2-} ]]; then
        run_release "$1" restore "$(readlink "$1/backup.zip")" || return
        # Release 0.1.0 leaves the high-water mark, by which the next upgrade would find commands missing.
        as_table truncate --no-create --size 0 "$DATA/begun"
    fi
    switch_to "$1" && start_table
}

run_release() { as_table "$1/venv/bin/wondertable" "$2" --data "$DATA" "$3"; }

switch_to() {
    [[ $(readlink "$CURRENT") == "$1" ]] || link "$1" "$CURRENT"
    install_system_files "$1"
}

link() { ln -sfn "$1" "$2.new" && mv --no-target-directory "$2.new" "$2" && sync "$(dirname "$2")"; }

# From here on, neither Ctrl-C nor a dropped connection may leave the table stopped.
stop_table() {
    trap '' HUP INT
    systemctl stop wondertable.service
}

# A table on its rescue page is running but not serving, and one that starts may still fall over at once.
start_table() {
    local process
    systemctl start wondertable.service || return
    process=$(unit_says MainPID)
    sleep 3
    [[ $(unit_says MainPID) == "$process" && $(unit_says StatusText) == Serving ]]
}

unit_says() { systemctl show --value --property "$1" wondertable.service; }

show_log() { journalctl --unit wondertable --lines 20 --no-pager --output cat >&2 || true; }
