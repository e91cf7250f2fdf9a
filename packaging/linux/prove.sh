#!/usr/bin/env bash
# Tries the Linux installers in dist/ as a user would, in a new minimal Debian that has no Python.
#   sudo packaging/linux/prove.sh [SUITE]
# It needs debootstrap, xvfb, xdotool and imagemagick, and leaves a picture in build/linux/installed.png.
set -euo pipefail
[ "$(id -u)" = 0 ] || { echo "A chroot needs root." >&2; exit 2; }
for program in debootstrap Xvfb xdotool import; do
    command -v $program >/dev/null || { echo "Install debootstrap, xvfb, xdotool and imagemagick." >&2; exit 2; }
done
cd "$(dirname "$0")/../.."
version=$(cut -d'"' -f2 core/version.py)
deb=$(ls dist/nightscreen_"$version"_*.deb)
archive=$(ls dist/Nightscreen-"$version"-linux-*.tar.xz)

scratch=$(mktemp -d)
root=$scratch/root
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf --one-file-system "$scratch"' EXIT

# Each command has its own mounts, so none is left behind.
enter=(unshare --mount --mount-proc="$root/proc" chroot)
clean=(env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8)
as_root() { "${enter[@]}" "$root" "${clean[@]}" DEBIAN_FRONTEND=noninteractive "$@"; }
apt_get() { as_root apt-get -y -qq --no-install-recommends "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log"; false; }; }
check() {
    if "${@:2}" >"$scratch/said" 2>&1; then echo "ok  $1"; else cat "$scratch/said"; echo "FAILED  $1"; exit 1; fi
}
says() { "${@:2}" | tee /dev/stderr | grep -F -- "$1"; }
finds_nothing() { ! find "$root" -xdev "$@" -print | grep .; }
window() { timeout 60 xdotool search --sync --onlyvisible --name "$1.*Nightscreen"; }
fingerprint() { find "$root/home" -type f -exec sha256sum {} + | sort; }

mirror=${MIRROR:-http://deb.debian.org/debian}
check "a minimal Debian is made" debootstrap --variant=minbase "${1:-bookworm}" "$root" "$mirror"
as_root useradd --create-home --uid 1000 teller
Xvfb -displayfd 3 -screen 0 1440x900x24 -nolisten tcp 3>"$scratch/display" 2>/dev/null &
started+=($!)
timeout 30 sh -c 'until [ -s "$0" ]; do sleep 0.1; done' "$scratch/display"
DISPLAY=:$(cat "$scratch/display")
export DISPLAY
as_user=("${enter[@]}" --userspec=1000:1000 "$root" "${clean[@]}" HOME=/home/teller DISPLAY="$DISPLAY")
fight=/home/teller/Docks.chronicle

cp "$deb" "$root/tmp/package.deb"
apt_get update
check "the .deb installs with its Depends alone" apt_get install /tmp/package.deb
check "there is no Python" finds_nothing -path "$root/usr/bin/python*"
check "every library is found" as_root sh -c '! find /usr/lib/nightscreen -type f -name "*.so*" |
    LD_LIBRARY_PATH=/usr/lib/nightscreen/_internal xargs ldd | grep "not found"'
check "the self-test passes in a real window" "${as_user[@]}" QT_QPA_PLATFORM=xcb nightscreen --self-test
check "play makes a chronicle" says Mara "${as_user[@]}" nightscreen play $fight <<<$'add Mara pc\ndamage Mara 2 lethal'
check "lookup prints a card" says Blizzard "${as_user[@]}" nightscreen lookup blizard

"${as_user[@]}" nightscreen $fight &
program=$!
started+=($program)
check "the window shows the chronicle" window Docks
sleep 2
mkdir -p build/linux
import -window root build/linux/installed.png
"${as_user[@]}" nightscreen play /home/teller/Crypt.chronicle <<<"add Sal pc" >/dev/null
check "a second start hands its file over" timeout 30 "${as_user[@]}" nightscreen /home/teller/Crypt.chronicle
check "the first window shows that file" says $program xdotool getwindowpid "$(window Crypt)"
kill $program
wait $program || true

apt_get install desktop-file-utils shared-mime-info libglib2.0-bin xz-utils
check "the desktop entry is valid" as_root desktop-file-validate /usr/share/applications/nightscreen.desktop
type=application/x-nightscreen-chronicle
check "a chronicle has its file type" says $type "${as_user[@]}" gio info -a standard::content-type $fight
check "that type opens in Nightscreen" says nightscreen.desktop "${as_user[@]}" gio mime $type

before=$(fingerprint)
check "the .deb installs over itself" apt_get install --reinstall /tmp/package.deb
check "the .deb is removed" apt_get purge nightscreen
check "nothing of it is left" finds_nothing -path "$root/home" -prune -o -iname "*nightscreen*"
check "the user's files are untouched" test "$before" = "$(fingerprint)"

portable="/home/teller/Memory stick"
"${as_user[@]}" mkdir "$portable"
check "the archive unpacks" "${as_user[@]}" tar -xJ -C "$portable" <"$archive"
check "the portable copy passes the self-test" "${as_user[@]}" "$portable/Nightscreen/nightscreen" --self-test
check "it opens the chronicle" "${as_user[@]}" "$portable/Nightscreen/nightscreen" $fight --quit-after-paint
check "it keeps its data beside it" test -d "$root$portable/Nightscreen/data"
echo "The Linux installers work."
