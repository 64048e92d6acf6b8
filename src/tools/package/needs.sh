# shellcheck shell=sh
# What a build needs, for the scripts that source this file.

# Prints the Debian name of each thing that is missing, however the rest was installed.
missing_for_build() {
    for need in cc:build-essential meson:meson ninja:ninja-build pkg-config:pkg-config python3:python3; do
        command -v "${need%:*}" >/dev/null || printf ' %s' "${need#*:}"
    done
    # meson can do without libyaml, but the hooks read CITATION.cff and the metadata of manuscripts.
    for need in jansson:libjansson-dev libxml-2.0:libxml2-dev libpcre2-8:libpcre2-dev \
        libutf8proc:libutf8proc-dev yaml-0.1:libyaml-dev zlib:zlib1g-dev; do
        pkg-config --exists "${need%:*}" 2>/dev/null || printf ' %s' "${need#*:}"
    done
}

say_how_to_install() {
    if command -v apt-get >/dev/null; then
        printf 'citevet needs some packages. Run:\n\n    sudo apt-get install%s\n\n' "$1"
    else
        printf 'citevet needs these packages, as Debian names them:%s\n' "$1"
        echo "Fedora: sudo dnf install gcc meson jansson-devel libxml2-devel pcre2-devel utf8proc-devel libyaml-devel zlib-devel"
        echo "Homebrew: brew install meson pkgconf jansson libxml2 pcre2 utf8proc libyaml"
    fi >&2
}
