# Sourced by the scripts that build for a Cortex-M0. They need either the Rust target or the standard
# library's source (rust-src).
target=thumbv6m-none-eabi
export CARGO_TARGET_DIR="$PWD/../../target/firmware"
export CARGO_PROFILE_RELEASE_OPT_LEVEL="${OPT_LEVEL:-s}"
export CARGO_PROFILE_RELEASE_LTO=true CARGO_PROFILE_RELEASE_CODEGEN_UNITS=1
built="$CARGO_TARGET_DIR/$target/release"

build_std=
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    export RUSTC_BOOTSTRAP=1
    build_std=-Zbuild-std=core
fi
