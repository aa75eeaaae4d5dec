# shellcheck shell=bash
# The two files that the Pi's firmware reads, set up for LEDs on SPI.

BLOCK_START="# Wonder Table: start"
BLOCK_END="# Wonder Table: end"
SPI_BUFFER=32768

edit_boot_files() {
    local config cmdline file
    for file in "$1/config.txt" "$1/cmdline.txt"; do
        ! LC_ALL=C grep -qaP '\x00' "$file" || fail "$file is not plain text. Save it as UTF-8, and run this again."
    done
    config=$(with_spi "$1/config.txt")
    cmdline=$(with_spi_buffer "$1/cmdline.txt")
    replace_boot_file "$1/config.txt" "$config"
    replace_boot_file "$1/cmdline.txt" "$cmdline"
}

# The block goes last, where it overrides what is above, and stays put if lines are later added below it.
with_spi() {
    local text block="$BLOCK_START
[all]
dtparam=spi=on
[pi4]
# A Pi 4's SPI clock follows its core clock, which would otherwise change with the load.
core_freq=500
core_freq_min=500
[all]
$BLOCK_END"
    text=$(tr -d '\r' <"$1")
    if [[ $text == *"$BLOCK_START"*"$BLOCK_END"* ]]; then
        # The last start, so that one which has lost its end does not swallow the lines after it.
        printf '%s\n' "${text%"$BLOCK_START"*}$block${text##*"$BLOCK_END"}"
    else
        printf '%s\n\n%s\n' "$text" "$block"
    fi
}

# The firmware reads only the first line. A larger buffer is left as it is.
with_spi_buffer() {
    local line
    line=$(head -n 1 "$1" | tr -d '\r')
    [[ $line == *root=* ]] || fail "The first line of $1 has no root=, so it is left alone. Mend it, and run this again."
    if [[ ! $line =~ spidev\.bufsiz=([0-9]+) ]]; then
        line+=" spidev.bufsiz=$SPI_BUFFER"
    elif ((10#${BASH_REMATCH[1]} < SPI_BUFFER)); then
        line=${line/"${BASH_REMATCH[0]}"/spidev.bufsiz=$SPI_BUFFER}
    fi
    printf '%s\n' "$line"
    tail -n +2 "$1"
}

replace_boot_file() {
    [[ $(<"$1") != "$2" ]] || return 0
    say "Setting up SPI in $1"
    [[ -e $1.before-wondertable ]] || cp "$1" "$1.before-wondertable"
    printf '%s\n' "$2" >"$1.new"
    sync "$1.new"
    mv "$1.new" "$1"
    sync --file-system "$1"
    ask_for_reboot
}
