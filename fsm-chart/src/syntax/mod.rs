//! Tokens to a syntax tree.
//!
//! A mistake is reported once. Where the intent is plain the item is kept as it was meant; otherwise
//! it is skipped and parsing resumes at the next one.

mod attributes;
mod awaited;
mod choice;
mod claim;
mod cursor;
mod duration;
mod events;
mod expr;
mod guard;
mod item;
mod machine;
mod nesting;
mod options;
mod predicate;
mod recover;
mod run;
mod state;
mod switch;
mod targets;
#[cfg(test)]
pub(crate) mod tests;
mod transition;
mod tree;
mod variables;
mod words;

pub(crate) use predicate::parse_predicate;
pub(crate) use tree::*;
pub(crate) use words::is_grammar_word;

use crate::Diagnostic;
use crate::cfg::{Answers, Switches, Undecided};
use crate::lint::Levels;
use cursor::Cursor;
use proc_macro2::{Span, TokenStream};
use std::collections::{HashMap, HashSet};
use switch::Switchboard;

/// The machines of one `fsm!` whose header and events could be made out.
pub(crate) fn parse(
    input: TokenStream,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Vec<Machine>, Switches) {
    let (mut machines, mut switches) = (Vec::new(), Switches::default());
    if let Some(error) = nesting::check_brackets(&input) {
        diagnostics.push(error);
        return (machines, switches);
    }
    let mut input = Cursor::new(input, Span::call_site());
    if let Some(answers) = input.tree(0).and_then(Answers::from_token) {
        switches.answers = answers;
        input.skip(1);
    }
    if input.is_done() {
        let error = Diagnostic::error(Span::call_site(), "expected a machine, found nothing");
        diagnostics.push(error.help("write `machine Name { state First; }`"));
    }
    let mut names = HashMap::new();
    while !input.is_done() {
        let switchboard = Switchboard::new(switches.answers.clone());
        let (mut parser, start) =
            (Parser { switches: switchboard, ..Parser::default() }, input.position());
        let machine = parser.machine(&mut input);
        let conditions = std::mem::take(&mut parser.switches.open);
        let is_undecided = !conditions.is_empty() && !parser.is_past_limit;
        if is_undecided {
            let machine = input.since(start).cloned().collect();
            switches.undecided.push(Undecided { machine, conditions });
        }
        // A machine that waits for answers is read again, so its errors are not lost.
        if !(is_undecided && switches.answers.can_ask) {
            machines.extend(machine.filter(|it| parser.is_new(it, &mut names)));
            switches.machines_off.extend(parser.switches.machine_off);
            diagnostics.append(&mut parser.errors);
        }
        while input.eat_punct(';') {}
    }
    (machines, switches)
}

/// What is gathered while one machine is parsed. A method that gives `None` has reported why.
#[derive(Default)]
struct Parser {
    errors: Vec<Diagnostic>,
    headers: Headers,
    switches: Switchboard,
    /// Where each header that may appear once was first seen.
    seen_headers: Vec<(&'static str, Span)>,
    /// The names in `phases { }`, which may stand after their hooks.
    phase_words: HashSet<String>,
    unread: HashSet<String>,
    goto: Option<Span>,
    /// The label before the item in hand, and all so far.
    label: Option<Name>,
    labels: Vec<String>,
    /// How many outcomes, and how many of `match` and `if`, the transition in hand has had.
    outcomes: usize,
    choices: usize,
    /// The lint levels of the arms around this point, outermost first.
    arm_levels: Levels,
    states: usize,
    depth: usize,
    /// No API can be generated, so the machine is given up.
    is_lost: bool,
    is_past_limit: bool,
}

impl Parser {
    fn report(&mut self, error: Diagnostic) {
        self.errors.push(error);
    }

    fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.report(error);
        None
    }

    /// A name that generated code can declare.
    fn name(&mut self, input: &mut Cursor, what: &str) -> Option<Name> {
        match input.word(0) {
            Some(word) if words::is_rust_keyword(word) => {
                let error = input.expected(what);
                self.fail(match word {
                    "_" | "self" | "Self" | "super" | "crate" => error.help("choose another name"),
                    "do" | "if" => error,
                    _ => error.help(format!("that is a Rust keyword; as a name, write `r#{word}`")),
                })
            }
            _ => {
                let name = input.take_name().or_else(|| self.fail(input.expected(what)))?;
                if self.switches.is_off {
                    self.switches.names_off.insert(name.text.clone());
                }
                Some(name)
            }
        }
    }

    /// The `,` after an element of a list, or the list's end. Says whether the list can go on.
    fn comma(&mut self, input: &mut Cursor) -> bool {
        if input.is_done() || input.eat_punct(',') {
            return true;
        }
        if input.is_punct(0, ';') {
            self.report(input.expected("`,`").help("the parts of a list are separated by commas"));
            input.skip(1);
        } else if input.word(0).is_some() || input.is_punct(0, '#') {
            let message = format!("expected `,`, found {}", input.found());
            self.report(Diagnostic::error(input.last_span(), message).help("add `,` after this"));
        } else {
            self.report(input.expected("`,`"));
            return false;
        }
        true
    }

    /// Hands a small piece of Rust to syn.
    fn rust<T>(
        &mut self,
        tokens: TokenStream,
        near: Span,
        what: &str,
        parser: impl syn::parse::Parser<Output = T>,
    ) -> Option<T> {
        if let Some(error) = nesting::check_rust(&tokens) {
            return self.fail(error);
        }
        let error = match parser.parse2(tokens) {
            Ok(parsed) => return Some(parsed),
            Err(error) => error,
        };
        let reason = error.to_string();
        // At the end of its input syn points at the whole invocation.
        let span = if reason.starts_with("unexpected end") { near } else { error.span() };
        // Only a type has so many ways to start that a list of them is no help.
        let reason = if reason.contains("square brackets") { "expected a type" } else { &reason };
        self.fail(Diagnostic::error(span, format!("cannot read {what}: {reason}")))
    }
}
