//! Getting back on track after a syntax error.

use super::item::{Start, is_hook};
use super::words::{ITEM_WORDS, is_item_word, is_rust_keyword, translate};
use super::{Cursor, Parser};
use crate::Diagnostic;
use crate::chart::unraw;
use crate::suggest::{closest, did_you_mean};
use proc_macro2::{Delimiter, TokenTree};

const ITEMS: &str = "an item starts with `state`, `on`, `after`, `every`, `when`, `always`, \
                     `enter`, `exit`, `update` or the like; Rust code goes in a block";

impl Parser {
    pub(super) fn semicolon(&mut self, input: &mut Cursor) -> Option<()> {
        self.terminator(input, "`;`")
    }

    /// Passes the `;` that ends an item. The item stands if only that is missing.
    pub(super) fn terminator(&mut self, input: &mut Cursor, expected: &str) -> Option<()> {
        if input.eat_punct(';') {
            return Some(());
        }
        if input.is_punct(0, ',') {
            self.report(input.expected(expected).help("an item ends with `;`, not a comma"));
            input.skip(1);
        } else if self.is_at_item(input) {
            let message = format!("expected {expected}, found {}", input.found());
            self.report(Diagnostic::error(input.last_span(), message).help("add `;` after this"));
        } else {
            return self.fail(input.expected(expected));
        }
        Some(())
    }

    /// Passes what habit puts after a closing brace.
    pub(super) fn separators(&mut self, input: &mut Cursor) {
        if input.is_punct(0, ',') {
            let error = Diagnostic::error(input.span(), "unexpected `,` between items");
            self.report(error.help("remove it"));
        }
        while input.eat_punct(';') || input.eat_punct(',') {}
    }

    /// Whether the next item, or the end, is plainly at the cursor.
    pub(super) fn is_at_item(&self, input: &Cursor) -> bool {
        match input.word(0) {
            Some(word) => is_item_word(word) || self.phase_words.contains(word),
            None => input.is_done() || input.is_punct(0, '#') || input.label().is_some(),
        }
    }

    /// Skips what is left of the item that began at `start`.
    pub(super) fn skip_item(&mut self, input: &mut Cursor, start: usize) {
        if input.position() == start {
            input.skip(1);
        }
        while !input.is_done() {
            let last = input.since(start).next_back();
            let is_boundary = match last {
                Some(TokenTree::Punct(punct)) if punct.as_char() == ';' => true,
                Some(TokenTree::Punct(punct)) if punct.as_char() == ',' => self.is_at_item(input),
                Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
                    // The comma of a match arm.
                    input.eat_punct(',');
                    input.is_punct(0, '#')
                        || input.label().is_some()
                        || input.word(0).is_some_and(|word| !is_rust_keyword(word) || word == "fn")
                }
                _ => false,
            };
            let declares = matches!(input.word(0), Some("state" | "final" | "parallel"))
                && input.word(1).is_some_and(|word| !is_rust_keyword(word));
            if is_boundary || declares {
                break;
            }
            input.skip(1);
        }
        while input.eat_punct(';') {}
    }

    /// Notes the names passed since `start`, so that their uses are not called unknown.
    pub(super) fn mark_unread(&mut self, input: &Cursor, start: usize) {
        let mut pending: Vec<_> = input.since(start).cloned().collect();
        while let Some(tree) = pending.pop() {
            match tree {
                TokenTree::Group(group) => pending.extend(group.stream()),
                TokenTree::Ident(name) => drop(self.unread.insert(unraw(&name))),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
    }

    /// What an item that starts with no known word was meant to be. All but a phase is reported.
    pub(super) fn guess_start(&mut self, input: &mut Cursor) -> Option<Start> {
        let span = input.span();
        let Some(word) = input.word(0).map(str::to_owned) else {
            return self.fail(input.expected("an item").help(ITEMS));
        };
        let unknown = input.expected("an item");
        let after_payload = 1 + usize::from(
            input.is_group(1, Delimiter::Parenthesis) || input.is_group(1, Delimiter::Brace),
        );
        let is_capital = !word.starts_with(char::is_lowercase);
        let leads_on = input.is_pair(after_payload, '=', '>')
            || input.is_pair(after_payload, '-', '>')
            || input.is_punct(after_payload, '|')
            || matches!(input.word(after_payload), Some("if" | "do"));
        let length = 1 + usize::from(input.is_group(1, Delimiter::Parenthesis));
        let is_modifier = matches!(word.as_str(), "pub" | "shallow");
        if let Some(next) =
            ITEM_WORDS.into_iter().find(|it| is_modifier && input.is_word(length, it))
        {
            let help = match word.as_str() {
                "pub" => "remove it: all that is generated is as visible as the machine",
                _ => "remove it: a history is shallow unless it is `deep`",
            };
            self.report(Diagnostic::error(span, format!("unexpected `{word}`")).help(help));
            input.skip(length + 1);
            return Some(Start::Word(next));
        }
        if (0..3).any(|at| input.is_word(at, "fn") && input.word(at + 1).is_some()) {
            return self.function(input);
        }
        if let Some(help) = section_help(&word, input) {
            // Callers will be using the variants that it lists.
            self.is_lost |= word == "states";
            return self.fail(unknown.help(help));
        }
        if let Some(meant) = meant_word(&word, input, leads_on) {
            self.report(unknown.help(did_you_mean(meant)));
            input.skip(1);
            return Some(Start::Word(meant));
        }
        if word == "enum" {
            let help = "events are declared with `events { A, B }`, and states with `state Name;`; \
                        any other enum goes outside `fsm!`";
            return self.fail(unknown.help(help));
        }
        if is_rust_keyword(&word) && word != "_" {
            return self.fail(unknown.help(ITEMS));
        }
        if leads_on && is_capital {
            let error = Diagnostic::error(span, "expected `on` before an event");
            self.report(error.help(format!("write `on {word}`")));
            return Some(Start::Word("on"));
        }
        if is_capital && (is_hook(input) || input.is_punct(after_payload, ';')) {
            let error = Diagnostic::error(span, "expected `state` before a state's name");
            self.report(error.help(format!("write `state {word}`")));
            return Some(Start::Word("state"));
        }
        if is_hook(input) && !has_list(input) {
            return Some(Start::Phase);
        }
        self.fail(unknown.help(ITEMS))
    }

    /// Reports `fn enter(&mut self) { .. }`, and passes all but its block.
    fn function(&mut self, input: &mut Cursor) -> Option<Start> {
        while !input.is_word(0, "fn") {
            input.skip(1);
        }
        let name = input.word(1).unwrap_or_default();
        let hook = translate(name).unwrap_or(name);
        let help = match hook {
            "enter" | "exit" => format!("a hook is written `{hook} {{ .. }}`"),
            _ if hook == "update" || self.phase_words.contains(hook) => {
                format!("a hook is written `{hook}(dt) {{ .. }}`")
            }
            _ => "define it outside `fsm!`, and call it from a block".to_owned(),
        };
        self.fail(Diagnostic::error(input.span(), "a machine cannot hold a `fn`").help(help))
    }
}

/// The remedy for a section in which other libraries list all states, or all transitions.
fn section_help(word: &str, input: &Cursor) -> Option<&'static str> {
    input.group(1 + usize::from(matches!(input.punct(1), Some(':' | '='))), Delimiter::Brace)?;
    match word {
        "states" => Some("each state is an item of its own: `state A; state B { .. }`"),
        "transitions" => {
            Some("a transition goes in the state that it leaves: `state A { on Go => B; }`")
        }
        _ => None,
    }
}

/// Whether a word is followed by braces that start with `a,`, `a:` or `a =>`, as no hook's code can.
pub(super) fn has_list(input: &Cursor) -> bool {
    let Some(inner) = input.group(1, Delimiter::Brace).map(Cursor::inside) else { return false };
    let is_field = inner.is_colon(1);
    inner.word(0).is_some() && (is_field || inner.is_punct(1, ',') || inner.is_pair(1, '=', '>'))
}

/// The word that `word` is a slip for, if what follows suits it.
fn meant_word(word: &str, input: &Cursor, leads_on: bool) -> Option<&'static str> {
    let is_block = is_hook(input);
    let is_cased = word.starts_with(char::is_uppercase);
    let suits = |known: &&str| match *known {
        // `Exit { .. }` is likelier a state than a hook, and `Done => ..` an event.
        "enter" | "exit" | "update" => is_block && (!is_cased || translate(word).is_some()),
        "always" | "done" => leads_on && !is_cased,
        "events" => {
            input.is_group(1, Delimiter::Brace) || matches!(input.punct(1), Some(':' | '<'))
        }
        "phases" => input.is_group(1, Delimiter::Brace),
        "hooks" | "error" => input.is_punct(1, ':'),
        "run" => input.word(1).is_some() && input.is_colon(2),
        "when" | "after" | "every" => !is_block && !leads_on && !input.is_punct(1, ';'),
        _ => !leads_on && (input.word(1).is_some() || input.is_group(1, Delimiter::Bracket)),
    };
    let is_near = |known: &&str| known.len().abs_diff(word.len()) <= 3;
    translate(word)
        .filter(suits)
        .or_else(|| closest(word, ITEM_WORDS.into_iter().filter(suits).filter(is_near)))
}
