//! The items of a state or machine, told apart by their first word.

use super::attributes::{Owner, RawAttribute};
use super::recover::has_list;
use super::transition::misplaced_label;
use super::words::ITEM_WORDS;
use super::{Cursor, Hook, Item, Moment, Parser};
use crate::Diagnostic;
use crate::code::Code;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenTree};

/// What an item is taken for. The cursor is past any word that says so.
#[derive(Clone, Copy)]
pub(super) enum Start {
    Word(&'static str),
    /// A hook whose name is still ahead.
    Phase,
}

/// What has been read between one pair of braces.
#[derive(Default)]
struct Body {
    items: Vec<Item>,
    is_partial: bool,
}

impl Parser {
    /// The items, and whether one that may have declared something was skipped.
    pub(super) fn items(&mut self, input: &mut Cursor) -> (Vec<Item>, bool) {
        let mut body = Body::default();
        while !input.is_done() && !self.is_past_limit {
            self.part(input, |parser, input, raw| {
                let mut unwanted = Body::default();
                let into = if parser.switches.is_off { &mut unwanted } else { &mut body };
                let outcome = parser.item_or_skip(input, raw, into);
                if unwanted.items.iter().any(|item| matches!(item, Item::Run(_))) {
                    body.items.push(Item::RunSwitchedOff);
                }
                outcome
            });
        }
        (body.items, body.is_partial)
    }

    /// Passes one item, whether or not it can be read.
    fn item_or_skip(
        &mut self,
        input: &mut Cursor,
        raw: Vec<RawAttribute>,
        body: &mut Body,
    ) -> Option<()> {
        if input.is_done() {
            let message = "expected an item after this attribute or doc comment";
            let help = "a comment that documents nothing starts with `//`";
            let error = Diagnostic::error(input.last_span(), message).help(help);
            return if raw.is_empty() { None } else { self.fail(error) };
        }
        self.pass_label(input);
        let (position, span, errors) = (input.position(), input.span(), self.errors.len());
        let written = self.start(input);
        let start = written.or_else(|| self.guess_start(input));
        let is_transition = matches!(start, Some(Start::Word(word)) if starts_transition(word));
        let stray = self.label.take_if(|_| !is_transition);
        let outcome = start.and_then(|start| self.item(start, span, raw, input, &mut body.items));
        if let Some(label) = stray.or(self.label.take()).filter(|_| outcome.is_some()) {
            self.report(misplaced_label(&label));
        }
        if outcome.is_some() {
            self.separators(input);
            return outcome;
        }
        if written.is_none() {
            // The guess was wrong, so what it led to says nothing about the user's code.
            self.errors.truncate(errors + 1);
        }
        self.skip_item(input, position);
        if !matches!(written, Some(Start::Word(word)) if declares_nothing(word)) {
            body.is_partial = true;
            self.mark_unread(input, position);
        }
        None
    }

    fn start(&self, input: &mut Cursor) -> Option<Start> {
        let word = input.word(0)?;
        if word == "keep" && matches!(input.word(1), Some("history" | "deep")) {
            input.skip(1);
            return Some(Start::Word("keep"));
        }
        let is_declared = self.phase_words.contains(word)
            || word == "catch" && self.phase_words.contains("r#catch");
        // Braces never follow these items' words, so a missing phase gets its own message.
        let is_no_item =
            word == "error" && !has_list(input) || matches!(word, "run" | "forward" | "resume");
        let is_phase = (is_declared || is_no_item) && is_hook(input);
        match ITEM_WORDS.into_iter().find(|&known| known == word) {
            Some(word) if !is_phase || matches!(word, "events" | "phases") => {
                input.skip(1);
                Some(Start::Word(word))
            }
            _ => is_phase.then_some(Start::Phase),
        }
    }

    fn item(
        &mut self,
        start: Start,
        span: Span,
        raw: Vec<RawAttribute>,
        input: &mut Cursor,
        items: &mut Vec<Item>,
    ) -> Option<()> {
        let word = match start {
            Start::Word(word) => word,
            Start::Phase => "",
        };
        if self.depth > 0 && matches!(word, "events" | "phases" | "hooks" | "assert" | "error") {
            let error = Diagnostic::error(span, format!("`{word}` is not allowed inside a state"))
                .note("it is about the whole machine");
            self.report(error.help("move it out to the machine's body"));
        }
        match word {
            "state" | "parallel" | "final" => return self.state(word, raw, input, items),
            "initial" if input.is_word(0, "state") && input.word(1).is_some() => {
                let help = "write `state` alone: the first child is the initial one, unless an \
                            item such as `initial Name;` names another";
                self.report(Diagnostic::error(span, "there is no `initial state`").help(help));
                input.skip(1);
                return self.state("state", raw, input, items);
            }
            "events" => return self.events(input, span, raw),
            "history" | "deep" | "keep" => return self.history(word, raw, input, items),
            "run" => {
                let was = self.attributes(raw, Owner::Field).was;
                return self.run(span, was, input, items);
            }
            "on" if self.is_hook_after_on(input) => {}
            _ if starts_transition(word) => {
                let attrs = self.attributes(raw, Owner::Transition);
                return self.transition(word, span, attrs, input, items);
            }
            _ => {}
        }
        self.attributes(raw, Owner::Other);
        match word {
            "phases" => self.phases(input, span),
            "hooks" => self.hooks(input, span),
            "error" => self.error_type(input, span),
            "assert" => self.claim(input),
            "initial" => {
                items.push(Item::Initial(span, self.targets(input)?));
                self.after_targets(input)
            }
            _ => self.hook(word, input, items),
        }
    }

    /// `on enter { .. }`, which is reported here.
    fn is_hook_after_on(&mut self, input: &Cursor) -> bool {
        let Some(word @ ("enter" | "exit" | "update")) = input.word(0) else { return false };
        let end = 2 + usize::from(input.is_group(1, Delimiter::Parenthesis));
        let goes_on = input.punct(end).is_some_and(|symbol| symbol != '#')
            || matches!(input.word(end), Some("do" | "if"));
        if !is_hook(input) || goes_on {
            return false;
        }
        let error = Diagnostic::error(input.last_span(), "a hook is written without `on`");
        self.report(error.help(format!("write `{word} {{ .. }}`")));
        true
    }

    fn hook(&mut self, word: &str, input: &mut Cursor, items: &mut Vec<Item>) -> Option<()> {
        let name = if matches!(word, "" | "on") { input.take_name() } else { None };
        let word = name.as_ref().map_or(word, |name| &name.text).to_owned();
        let moment = match word.as_str() {
            "enter" => Moment::Enter,
            "exit" => Moment::Exit,
            "update" => Moment::Update,
            _ => Moment::Phase(name?),
        };
        let dt = match (input.take_group(Delimiter::Parenthesis), &moment) {
            (None, _) => None,
            (Some(group), Moment::Enter | Moment::Exit) => {
                let error =
                    Diagnostic::error(group.span(), format!("`{word}` takes no parameters"))
                        .note("its block sees the context and the fields by name");
                return self.fail(error.help(format!("write `{word} {{ .. }}`")));
            }
            (Some(group), _) => self.dt(&group, &word)?,
        };
        let Some(block) = block(input) else {
            return self.fail(input.expected("`{`").help(format!("write `{word} {{ .. }}`")));
        };
        items.push(Item::Hook(Hook { moment, dt, block }));
        Some(())
    }

    fn dt(&mut self, group: &Group, hook: &str) -> Option<Option<Ident>> {
        let mut input = Cursor::inside(group);
        let is_name = input.word(0).is_some_and(|word| !super::words::is_rust_keyword(word));
        let name = if is_name { input.take_name() } else { None };
        let has_one = is_name || input.eat_word("_");
        input.eat_punct(',');
        if has_one && input.is_done() {
            return Some(name.map(|name| name.ident));
        }
        let message = format!("`{hook}` takes one name, for the frame's `Duration`");
        let help = format!("write `{hook}(dt) {{ .. }}`, or `{hook} {{ .. }}`");
        self.fail(Diagnostic::error(input.span(), message).help(help))
    }
}

pub(super) fn block(input: &mut Cursor) -> Option<Code> {
    input.take_group(Delimiter::Brace).map(|group| Code::new(TokenTree::from(group).into()))
}

/// Whether a word is followed by a block, or by parentheses and a block.
pub(super) fn is_hook(input: &Cursor) -> bool {
    input.is_group(1 + usize::from(input.is_group(1, Delimiter::Parenthesis)), Delimiter::Brace)
}

fn starts_transition(word: &str) -> bool {
    matches!(
        word,
        "on" | "after"
            | "every"
            | "when"
            | "always"
            | "done"
            | "goto"
            | "ignore"
            | "defer"
            | "catch"
            | "forward"
            | "await"
    )
}

fn declares_nothing(word: &str) -> bool {
    starts_transition(word) || matches!(word, "enter" | "exit" | "update" | "hooks" | "assert")
}
