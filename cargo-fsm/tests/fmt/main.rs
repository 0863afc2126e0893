//! `cargo fsm fmt`, with the real rustfmt.

mod files;
mod random;
mod settings;
mod style;
#[allow(dead_code)]
#[path = "../cli/support.rs"]
mod support;

use support::Scratch;

const MESSY: &str = "fsm!{machine M{state A{after 1s=>A do{tick( 1 )}}}}\n";
const TIDY: &str =
    "fsm!{\n    machine M {\n        state A { after 1s => A do { tick(1) } }\n    }\n}\n";

impl Scratch {
    fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.0.join(path)).unwrap()
    }

    /// What the command makes of a source, which it must then leave as it is.
    #[track_caller]
    fn format(&self, source: &str) -> String {
        let formatted = self.feed("fmt --stdin", source).exits(0);
        assert_eq!(formatted.err, "");
        assert_eq!(self.feed("fmt --stdin --check", &formatted.out).exits(0).out, "");
        formatted.out
    }
}

/// A folder with these settings, whatever those above it have.
fn project(settings: &str) -> Scratch {
    Scratch::new().with("rustfmt.toml", settings)
}
