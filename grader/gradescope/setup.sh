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

build_grader() {
    echo "The zip has no grader that starts on this image, so it is built from its source."
    cargo build --release --locked --bin grader --manifest-path crate/Cargo.toml \
        --target-dir crate/target
    mv -f crate/target/release/grader grader
    rm -rf crate/target
}

missing=()
while read -r package command; do
    command -v "$command" >/dev/null || missing+=("$package")
done <packages.txt
[ "${#missing[@]}" -eq 0 ] || install_packages "${missing[@]}"

rust_is_recent || install_rust
# One that was made on a Mac is not in the zip, and one that needs a newer glibc does not start.
{ [ -f grader ] && chmod +x grader && ./grader --version; } || build_grader
./grader --version
