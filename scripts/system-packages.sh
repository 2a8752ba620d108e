#!/bin/sh
# Usage: system-packages.sh pango [chromium]
# Installs what is missing where that needs no password, and otherwise says what to install.
set -eu
apt="" dnf="" brew=""
for need in "$@"; do
    case $need in
    pango)
        .venv/bin/python -c "import weasyprint.text.ffi as f; assert f.harfbuzz_subset" >/dev/null 2>&1 && continue
        apt="$apt libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0" dnf="$dnf pango" brew="$brew pango" ;;
    chromium)
        command -v chromium >/dev/null 2>&1 && continue
        command -v chromium-browser >/dev/null 2>&1 || command -v google-chrome >/dev/null 2>&1 && continue
        apt="$apt chromium" dnf="$dnf chromium" brew="$brew chromium" ;;
    esac
done
[ -n "$apt" ] || exit 0

if command -v apt-get >/dev/null; then
    install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq$apt"
elif command -v dnf >/dev/null; then
    install="dnf install -y$dnf"
elif command -v brew >/dev/null; then
    exec brew install $brew
else
    echo "Install these with your package manager, then run this again:$dnf" >&2
    exit 1
fi
if [ "$(id -u)" = 0 ]; then
    sh -c "$install"
elif sudo -n true 2>/dev/null; then
    sudo sh -c "$install"
else
    echo "Some system packages are missing. Run this, then try again:  sudo sh -c '$install'" >&2
    exit 1
fi
