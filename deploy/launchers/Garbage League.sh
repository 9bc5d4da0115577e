#!/bin/sh
# Double-click this on Linux. It installs Garbage League for this user if that is needed, and then starts it.
set -eu
script="$(cd "$(dirname "$0")" && pwd)/$(basename "$0")"
source=$(cd "$(dirname "$script")/../.." && pwd)
system=$(uname)
if [ "$system" = Darwin ]; then
    program="$HOME/Library/Application Support/garbage-league-program"
else
    program="${XDG_DATA_HOME:-$HOME/.local/share}/garbage-league-program"
fi
python="$program/venv/bin/python"

# A Linux file manager gives a script no window, so this opens one and runs the script again in it.
open_a_window() {
    export GARBAGE_HAS_WINDOW=true
    for terminal in gnome-terminal ptyxis kgx; do
        if command -v $terminal >/dev/null; then exec $terminal -- sh "$script"; fi
    done
    for terminal in x-terminal-emulator konsole xterm; do
        if command -v $terminal >/dev/null; then exec $terminal -e sh "$script"; fi
    done
}

fail() {
    printf '\n%s\nPress Enter to close this window.\n' "$1"
    read -r _ || true
    exit 1
}

has_good_python() {
    # A Mac's own python3 only offers to install Apple's developer tools.
    [ "$system" != Darwin ] && python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

make_environment() {
    if has_good_python; then
        python3 -m venv --clear "$program/venv"
        return
    fi
    echo "Downloading uv, which then downloads Python."
    curl --fail --location --silent --show-error https://astral.sh/uv/install.sh --output "$program/get-uv.sh" &&
        UV_UNMANAGED_INSTALL="$program/uv" sh "$program/get-uv.sh" --quiet &&
        "$program/uv/uv" venv --quiet --clear --seed --python 3.12 "$program/venv"
}

add_to_the_menu() {
    menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
    mkdir -p "$menu"
    cp "$source/league/static/league/icon.svg" "$program/icon.svg"
    cat >"$menu/garbage-league.desktop" <<END
[Desktop Entry]
Type=Application
Name=Garbage League
Exec="$python" -P -m league.launcher
Icon=$program/icon.svg
Categories=Game;CardGame;
END
    echo "Garbage League is now in your applications menu too."
}

has_python_environment() {
    "$python" -m pip --version >/dev/null 2>&1
}

set_up() {
    echo "Setting Garbage League up in $program"
    echo "This needs the internet and a few minutes, the first time and after an upgrade. Your scores are kept."
    mkdir -p "$program"
    echo "Step 1 of 2: getting Python ready."
    has_python_environment || make_environment || fail "Python could not be set up. Check the internet, and try again."
    echo "Step 2 of 2: installing Garbage League and the libraries that it uses."
    "$python" -m pip install --quiet --disable-pip-version-check -c "$source/constraints.txt" "$source" ||
        fail "It could not be installed, for the reason above. Check the internet, and try again."
    [ "$system" = Darwin ] || add_to_the_menu
    echo "$release" >"$program/venv/release"
}

is_running() {
    pgrep -f "garbage-league-program/venv/bin/python.* -m league serve" >/dev/null 2>&1
}

if [ ! -t 1 ] && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] && [ -z "${GARBAGE_HAS_WINDOW:-}" ]; then
    open_a_window
fi
[ -f "$source/pyproject.toml" ] || fail "Leave this file where it was in the Garbage League folder, and unzip all of that."
release=$(
    cd "$source"
    find pyproject.toml constraints.txt games league templates docs -type f ! -name '*.pyc' ! -name '.*' -exec cksum {} + |
        sort | cksum
)
if [ "$(cat "$program/venv/release" 2>/dev/null)" != "$release" ] || ! "$python" -P -c 'import league' 2>/dev/null; then
    if is_running; then
        fail "Another version of Garbage League is running. In it, choose This laptop, then Stop. Then try again."
    fi
    set_up
fi
"$python" -P -m league.launcher || fail "Garbage League could not run, for the reason above."
