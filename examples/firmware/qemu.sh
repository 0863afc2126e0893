#!/bin/sh
# Builds the programs in board/ for a Cortex-M0, and runs them on QEMU's micro:bit. Each checks its own
# results, and gives its exit code by semihosting. It needs qemu-system-arm.
set -eu
cd "$(dirname "$0")"
. ./target.sh

cargo build --locked --release --manifest-path board/Cargo.toml --target $target $build_std
for program in button serial; do
    # Time is counted in instructions and skips what is slept, so a busy host changes no result.
    timeout 60 qemu-system-arm -machine microbit -display none -serial none -monitor none \
        -icount shift=6,sleep=off -semihosting-config enable=on,target=native -kernel "$built/$program"
done
