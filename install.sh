#!/bin/sh
# Installs a release of annals, once its SHA-256 has been checked.
#
#   sh install.sh [VERSION]    the default is the latest release
#
# ANNALS_INSTALL_DIR is the folder to install into, and ANNALS_RELEASES the URL of a mirror.
set -eu

fail() {
  echo "install.sh: $*" >&2
  exit 1
}

download() {
  curl --fail --silent --show-error --location --retry 2 --output "$2" "$1" ||
    fail "cannot download $1. Check the version and the network."
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# All work is in a function, so that a script that arrives cut short does nothing.
main() {
  releases=${ANNALS_RELEASES:-https://github.com/annals/annals/releases}
  folder=${ANNALS_INSTALL_DIR:-$HOME/.local/bin}
  version=${1:-latest}
  from=$releases/download/v${version#v}
  [ "$version" != latest ] || from=$releases/latest/download

  binary=annals format=tar.gz
  case $(uname -s) in
    Linux) os=linux ;;
    Darwin) os=darwin ;;
    MINGW* | MSYS* | CYGWIN*) os=windows binary=annals.exe format=zip ;;
    *) fail "there is no release for $(uname -s). Build annals with Go." ;;
  esac
  case $(uname -m) in
    x86_64 | amd64) arch=amd64 ;;
    aarch64 | arm64) arch=arm64 ;;
    *) fail "there is no release for $(uname -m). Build annals with Go." ;;
  esac

  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  download "$from/SHA256SUMS" "$work/SHA256SUMS"
  line=$(grep "_${os}_$arch.$format\$" "$work/SHA256SUMS") || fail "$from/SHA256SUMS lists no archive for $os on $arch."
  archive=${line##* }
  download "$from/$archive" "$work/archive"
  [ "$(sha256 <"$work/archive")" = "${line%% *}" ] || fail "$archive does not match its SHA-256. Nothing was installed."

  case $format in
    zip) unzip -q "$work/archive" "$binary" -d "$work" ;;
    *) tar -xzf "$work/archive" -C "$work" "$binary" ;;
  esac
  mkdir -p "$folder"
  install -m 755 "$work/$binary" "$folder/$binary"
  echo "Installed $archive as $folder/$binary"
  case :$PATH: in
    *:"$folder":*) ;;
    *) echo "Add $folder to your PATH." ;;
  esac
}

main "$@"
