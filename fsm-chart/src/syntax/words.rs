//! The words that mean something to the grammar or to Rust.

use crate::code::token::Kind;

/// The words that an item or header can start with, the commonest first.
pub(super) const ITEM_WORDS: [&str; 27] = [
    "state", "on", "enter", "exit", "update", "after", "when", "every", "always", "done", "final",
    "parallel", "history", "deep", "initial", "goto", "ignore", "defer", "events", "phases",
    "hooks", "assert", "await", "catch", "error", "run", "forward",
];

pub(super) fn is_item_word(word: &str) -> bool {
    ITEM_WORDS.contains(&word)
}

/// Whether no phase may have it as a name. A phase may be named like one of the last four items, and
/// is then told from it by its braces.
pub(crate) fn is_grammar_word(word: &str) -> bool {
    is_item_word(word) && !matches!(word, "catch" | "error" | "run" | "forward")
        || matches!(
            word,
            "machine" | "async" | "external" | "do" | "if" | "for" | "never" | "can_reach"
        )
}

/// Whether it needs `r#` to be a name, in every edition that has `async`.
pub(super) fn is_rust_keyword(word: &str) -> bool {
    !matches!(Kind::of_word(word), Kind::Name)
}

/// The word of this grammar for one that other libraries and languages use.
pub(super) fn translate(word: &str) -> Option<&'static str> {
    Some(match word.replace('_', "").to_lowercase().as_str() {
        "onenter" | "onentry" | "entry" => "enter",
        "onexit" | "onleave" | "leave" => "exit",
        "onupdate" => "update",
        "ondone" => "done",
        "timeout" | "wait" => "after",
        "region" | "substate" | "superstate" => "state",
        "start" | "init" | "default" => "initial",
        "invoke" => "run",
        "if" | "while" => "when",
        _ => return None,
    })
}
