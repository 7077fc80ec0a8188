# Fetching Windows programs on Debian. The installer's build and .ci/windows both source this.

uv() { python3 -m uv "$@"; }

# require_tools DEBIAN_PACKAGE...: installs them and uv, and stops if micromamba is missing.
require_tools() {
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba first. It fetches conda-forge's Python for Windows." >&2
        exit 1
    fi
    if ! dpkg -s "$@" >/dev/null 2>&1; then
        local sudo=$([ "$(id -u)" = 0 ] || echo sudo)
        $sudo apt-get update -qq
        $sudo apt-get install -y -qq --no-install-recommends "$@"
    fi
    uv --version >/dev/null 2>&1 || python3 -m pip install --quiet uv
}

# conda_for_windows FOLDER PACKAGE...
conda_for_windows() {
    micromamba create --quiet --yes --platform win-64 --channel conda-forge --prefix "$@"
}

# wheels_for_windows PYTHON_VERSION FOLDER REQUIREMENT...
wheels_for_windows() {
    uv pip install --quiet --only-binary :all: --no-compile-bytecode --link-mode copy \
        --python-platform x86_64-pc-windows-msvc --python-version "$1" --target "${@:2}"
}
