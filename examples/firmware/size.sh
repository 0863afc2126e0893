#!/bin/sh
# Prints the button's size on a Cortex-M0, beside that of its twins. It fails if the machine takes more
# than 1.2 times the flash of the hand-written one or 4 more bytes of RAM, or links a text of its own.
# It needs `size` and `readelf` from binutils.
set -eu
cd "$(dirname "$0")"
. ./target.sh
lld="$(rustc --print target-libdir)/../bin/rust-lld"

# Prints the flash and the RAM of the library with some features.
measure() {
    features=$1
    cargo rustc --quiet --lib --release --crate-type staticlib --target $target $build_std \
        --features "$features"
    # Linking keeps what the two entry points reach, arithmetic routines included. The symbols
    # that a board would provide are given an address and no size.
    "$lld" -flavor gnu --gc-sections --entry button_tick --undefined button_init \
        --defsym button_pin_is_low=button_tick --defsym console_write=button_tick \
        --defsym _critical_section_1_0_acquire=button_tick \
        --defsym _critical_section_1_0_release=button_tick \
        "$built/libfsm_firmware.a" -o "$built/button.elf"
    size -A "$built/button.elf" | awk '
        $1 ~ /^\.(text|rodata|data)/ { flash += $2 }
        $1 ~ /^\.(data|bss)/ { ram += $2 }
        END { print flash, ram }'
}

printf '%-30s %11s %11s %11s\n' 'flash and RAM, in bytes' 'fsm!' 'by hand' smlang
for variant in '' measured-tick printing-panic measured-tick,printing-panic; do
    ours=$(measure "$variant")
    if readelf -p .rodata "$built/button.elf" 2>/dev/null | grep -q 'Short\|machine'; then
        echo "With '$variant', the machine links the names of its states or the text of a fault." >&2
        exit 1
    fi
    by_hand=$(measure "by-hand,$variant")
    by_smlang=$(measure "by-smlang,$variant")
    set -- $ours $by_hand $by_smlang
    printf '%-30s %6d %4d %6d %4d %6d %4d\n' "${variant:-constant-tick}" "$@"
    if [ $(($1 * 10)) -gt $(($3 * 12)) ] || [ "$2" -gt $(($4 + 4)) ]; then
        echo "The machine is too large." >&2
        exit 1
    fi
done
