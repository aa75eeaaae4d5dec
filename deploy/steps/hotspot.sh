# shellcheck shell=bash
# A Wi-Fi network for refs alone. It starts at the next boot, since the installer may be running over Wi-Fi.

HOTSPOT=/etc/NetworkManager/system-connections/wondertable-hotspot.nmconnection
HOTSPOT_UUID=5d0c7b1e-6f43-4a58-9c27-3e8a41b6d902
HOTSPOT_ADDRESS=10.42.0.1
HOTSPOT_NETWORK=10.42.0.0/24

check_hotspot() {
    local LC_ALL=C allowed='^[A-Za-z0-9]([A-Za-z0-9 _.-]{0,30}[A-Za-z0-9_.-])?$'
    [[ $1 =~ $allowed ]] ||
        fail "\"$1\" will not do as the hotspot's name. Use up to 32 letters, digits, spaces, dots, - and _."
    grep -qs 'ieee80211_regdom=[A-Z][A-Z]' "$2/cmdline.txt" ||
        fail "A Pi's Wi-Fi stays off until it knows its country." \
            "Set yours, as in: sudo raspi-config nonint do_wifi_country GB"
}

add_hotspot() {
    local name=$1 password profile
    password=$(sed -n 's/^psk=//p' "$HOTSPOT" 2>/dev/null) || true
    [[ -n $password ]] || password=$(new_password)
    profile=$(hotspot_profile "$name" "$password")
    if ! cmp -s - "$HOTSPOT" <<<"$profile"; then
        put /dev/stdin "$HOTSPOT" -m 600 <<<"$profile"
        ask_for_reboot
    fi
    # Raspberry Pi OS ships with it off. This comes first, so that refs are not barred from the only network they have.
    nmcli radio wifi on || fail "The Wi-Fi could not be turned on." "See: systemctl status NetworkManager"
    staff_network add
    say "Refs join the Wi-Fi network \"$name\", with the password $password, and open http://$HOTSPOT_ADDRESS/ref"
    "$CURRENT/venv/bin/segno" --compact "WIFI:T:WPA;S:$name;P:$password;;"
    say "It holds about seven phones, so keep it for refs and GameOps."
    say "The Pi's Wi-Fi will join no other network. For the internet, or players' phones, plug in a cable."
}

remove_hotspot() {
    staff_network remove
    if [[ -e $HOTSPOT ]]; then
        rm "$HOTSPOT"
        ask_for_reboot
    fi
}

# 16 characters, none of which can be misread for another: 79 bits.
new_password() {
    python3 -c 'import secrets; print("".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(16)))'
}

# WPA2 with AES alone. Protected management frames are off (pmf=1), as some of the Pi's radios cannot host with them.
# USB 3 devices jam 2.4 GHz, and channel 1 worst, which NetworkManager might choose.
hotspot_profile() {
    cat <<PROFILE
[connection]
id=wondertable-hotspot
uuid=$HOTSPOT_UUID
type=wifi
interface-name=wlan0
autoconnect-priority=100
autoconnect-retries=0

[wifi]
mode=ap
band=bg
channel=11
ssid=$1

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk=$2

[ipv4]
method=shared
address1=$HOTSPOT_ADDRESS/24

[ipv6]
method=disabled
PROFILE
}

staff_network() {
    local changed
    changed=$(as_table "$CURRENT/venv/bin/python" "$CURRENT/deploy/staff_network.py" "$1" "$HOTSPOT_NETWORK" "$DATA")
    [[ -n $changed ]] || return 0
    say "$changed"
    stop_table
    start_table || fail "The table is not serving. Its page, or journalctl -u wondertable, says why."
}
