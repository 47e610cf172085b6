#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"
[ -d course ] || cd source

install_packages() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

# Ubuntu's own Rust is too old for the grader, and for hand-ins in the 2024 edition.
rust_is_recent() {
    command -v rustc >/dev/null &&
        { cat rust-version.txt; rustc --version | cut -d' ' -f2; } | sort --check=quiet -V
}

install_rust() {
    install_packages build-essential ca-certificates curl
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
        RUSTUP_HOME=/opt/rustup CARGO_HOME=/opt/cargo sh -s -- -y --no-modify-path --profile minimal
    ln -sf /opt/rustup/toolchains/stable-*/bin/{rustc,cargo} /usr/local/bin/
    hash -r
}

# The zip has the source in place of the program where that would not have run here.
build_grader() {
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

rust_is_recent || install_rust
[ -f grader ] || build_grader
chmod +x grader
if ! ./grader --version; then
    echo "The grader does not run on this image. Choose Ubuntu 22.04 as the base image," >&2
    echo "or build the zip again with 'grader gradescope --from-source'." >&2
    exit 1
fi
