#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"
[ -d course ] || cd source

install_packages() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

# The zip has the source in place of the program where that would not have run here.
build_grader() {
    local version
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' crate/Cargo.toml)
    if ! printf '%s\n' "$version" "$(rustc --version | cut -d' ' -f2)" | sort --check=quiet -V; then
        install_packages build-essential ca-certificates curl
        export RUSTUP_HOME="$PWD/crate/rustup" CARGO_HOME="$PWD/crate/cargo"
        curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
            sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$version"
        PATH="$CARGO_HOME/bin:$PATH"
    fi
    cargo build --release --locked --bin grader --manifest-path crate/Cargo.toml \
        --target-dir crate/target
    cp crate/target/release/grader grader
    rm -rf crate
}

missing=()
while read -r package command; do
    command -v "$command" >/dev/null || missing+=("$package")
done <packages.txt
[ "${#missing[@]}" -eq 0 ] || install_packages "${missing[@]}"

[ -f grader ] || build_grader
chmod +x grader
if ! ./grader --version; then
    echo "The grader does not run on this image. Choose Ubuntu 22.04 as the base image," >&2
    echo "or build the zip again with 'grader gradescope --from-source'." >&2
    exit 1
fi
