# shellcheck shell=bash
# Sourced by the other scripts. It leaves the working directory as it is.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)

# rustup puts itself on PATH only for shells started after its installation.
if ! command -v cargo >/dev/null; then
    PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
fi

case "${CARGO_TARGET_DIR:-/}" in
/* | [A-Za-z]:*) ;;
*) export CARGO_TARGET_DIR="$PWD/$CARGO_TARGET_DIR" ;;
esac

# Whether this is Git Bash or MSYS2.
on_windows() {
    [[ $(uname) == MINGW* || $(uname) == MSYS* ]]
}

# Prints the folder where `caffeine` keeps what it can make again.
cache_folder() {
    if [[ -n ${CAFFEINE_CACHE_DIR:-} ]]; then
        echo "$CAFFEINE_CACHE_DIR"
    elif [[ $(uname) == Darwin ]]; then
        echo "$HOME/Library/Caches/caffeine"
    elif on_windows; then
        echo "$(cygpath "$LOCALAPPDATA")/caffeine"
    else
        echo "${XDG_CACHE_HOME:-$HOME/.cache}/caffeine"
    fi
}

# Builds with the given flags of cargo and prints the path of the `caffeine` binary. `--workspace`
# gives every dependency the features that it has in other builds, so that none is built twice.
build_caffeine() {
    (cd "$root" && cargo build --workspace --locked --message-format=json-render-diagnostics "$@") |
        sed -nE 's,\\\\,/,g; s,.*"executable":"([^"]*/caffeine)(\.exe)?".*,\1,p'
}
