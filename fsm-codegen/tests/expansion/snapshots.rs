//! Each `snapshots/NAME.rs` expands to `snapshots/NAME.expanded.rs`. To record them again:
//!
//! ```sh
//! FSM_SNAPSHOTS=overwrite cargo test -p fsm-codegen snapshots
//! ```

use super::{expand, formatted, in_package, input_of, read};
use proc_macro2::TokenStream;

pub const NAMES: [&str; 14] = [
    "turnstile",
    "turnstile_table",
    "nested",
    "regions",
    "regions_apart",
    "fields",
    "settling",
    "defer",
    "history",
    "keeping",
    "children",
    "choices",
    "errors",
    "starting",
];

pub fn input(name: &str) -> TokenStream {
    input_of(&read(&format!("snapshots/{name}.rs")))
}

#[test]
fn are_current() {
    for name in NAMES {
        let (path, actual) =
            (format!("snapshots/{name}.expanded.rs"), formatted(expand(input(name))));
        if std::env::var_os("FSM_SNAPSHOTS").is_some_and(|mode| mode == "overwrite") {
            std::fs::write(in_package(&path), &actual).unwrap();
        }
        let recorded = read(&path);
        let same = recorded.lines().zip(actual.lines()).take_while(|(old, new)| old == new).count();
        assert!(
            recorded == actual,
            "{path}:{} has\n{}\nbut the macro now gives\n{}\n\
             If that is intended, run again with FSM_SNAPSHOTS=overwrite and review the diff.",
            same + 1,
            recorded.lines().nth(same).unwrap_or("no more"),
            actual.lines().nth(same).unwrap_or("no more"),
        );
    }
}
