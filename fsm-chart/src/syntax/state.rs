//! States and histories.

use super::attributes::{Owner, RawAttribute};
use super::variables::Role;
use super::words::{is_item_word, translate};
use super::{Cursor, History, Item, Name, Parser, State, Variables};
use crate::Diagnostic;
use crate::chart::{Kind, MAX_DEPTH, MAX_STATES};
use proc_macro2::{Delimiter, Span};

impl Parser {
    /// The rest of a state whose first word was `word`.
    pub(super) fn state(
        &mut self,
        word: &str,
        raw: Vec<RawAttribute>,
        input: &mut Cursor,
        items: &mut Vec<Item>,
    ) -> Option<()> {
        let attrs = self.attributes(raw, Owner::State);
        let kind = self.kind(word, input);
        let name = self.name(input, "the name of a state")?;
        self.count_state(&name)?;
        let fields = match input.take_group(Delimiter::Parenthesis) {
            Some(group) => self.variables(&group, Role::Field),
            None => Variables::default(),
        };
        let mut state = State { attrs, kind, name, fields, items: Vec::new(), is_partial: false };
        let mut outcome = Some(());
        if let Some(braces) = input.take_group(Delimiter::Brace) {
            let mut inside = Cursor::inside(&braces);
            self.fields_in_braces(&mut inside, &mut state);
            self.depth += 1;
            (state.items, state.is_partial) = self.items(&mut inside);
            self.depth -= 1;
        } else {
            outcome = self.terminator(input, "`;` or `{`");
            state.is_partial = outcome.is_none();
            state.fields.is_partial |= outcome.is_none();
        }
        items.push(Item::State(state));
        outcome
    }

    /// Reports fields written as a struct's are, and keeps them.
    fn fields_in_braces(&mut self, inside: &mut Cursor, state: &mut State) {
        let is_field = |input: &Cursor| {
            input.word(0).is_some_and(|word| !is_item_word(word) && translate(word).is_none())
                && input.is_colon(1)
                && !input.is_group(2, Delimiter::Brace)
        };
        if !is_field(inside) {
            return;
        }
        let help = format!("write `state {}(name: Type) {{ .. }}`", state.name.text);
        let error = Diagnostic::error(inside.span(), "a state's fields go in parentheses");
        self.report(error.help(help));
        state.fields.is_partial = true;
        let errors = self.errors.len();
        while is_field(inside) {
            let start = inside.position();
            state.fields.spoiled.extend(inside.word(0).map(str::to_owned));
            if self.variable(inside, Role::Field, Vec::new(), &mut state.fields).is_none() {
                self.skip_item(inside, start);
            }
            while inside.eat_punct(',') || inside.eat_punct(';') {}
        }
        self.errors.truncate(errors);
    }

    fn kind(&mut self, word: &str, input: &mut Cursor) -> Kind {
        let kind = |word: &str| if word == "final" { Kind::Final } else { Kind::Parallel };
        if word == "state" {
            let Some(late @ ("final" | "parallel")) = input.word(0) else { return Kind::Plain };
            if input.word(1).is_none() {
                return Kind::Plain;
            }
            let error = Diagnostic::error(input.span(), format!("`{late}` comes before `state`"));
            self.report(error.help(format!("write `{late} state Name`")));
            let kind = kind(late);
            input.skip(1);
            return kind;
        }
        if matches!(input.word(0), Some("final" | "parallel")) && input.is_word(1, "state") {
            let error = Diagnostic::error(input.span(), "a state is `parallel` or `final`, once");
            self.report(error.help("remove one of the two words"));
            input.skip(2);
            return Kind::Plain;
        }
        if !input.eat_word("state") {
            self.report(input.expected("`state`").help(format!("write `{word} state Name`")));
            input.skip(usize::from(input.word(0).is_some() && input.word(1).is_some()));
        }
        kind(word)
    }

    fn count_state(&mut self, name: &Name) -> Option<()> {
        self.states += 1;
        let message = if self.states > MAX_STATES {
            format!("too many states: a machine may have {MAX_STATES}")
        } else if self.depth >= MAX_DEPTH {
            format!("states are nested too deep: the limit is {MAX_DEPTH} levels")
        } else {
            return Some(());
        };
        self.is_past_limit = true;
        let help = "split it into several machines, and `run` one in a state of another";
        self.fail(Diagnostic::error(name.span(), message).help(help))
    }

    /// The rest of a history whose first word was `word`.
    pub(super) fn history(
        &mut self,
        word: &str,
        raw: Vec<RawAttribute>,
        input: &mut Cursor,
        items: &mut Vec<Item>,
    ) -> Option<()> {
        let mut keep = None;
        let was = self.attributes(raw, Owner::History(&mut keep)).was;
        let mut stray_keep = (word == "keep").then(|| input.last_span());
        let deep = word == "deep" || word == "keep" && input.eat_word("deep");
        stray_keep = stray_keep.or_else(|| pass_keep(input, |next| next == "history"));
        if word != "history" && !input.eat_word("history") {
            self.report(input.expected("`history`").help("write `deep history Name;`"));
            input.skip(usize::from(input.word(0).is_some() && input.word(1).is_some()));
        }
        if let Some(span) = stray_keep.or_else(|| pass_keep(input, |next| !is_item_word(next))) {
            self.report(misplaced_keep(span));
            keep = Some(span);
        }
        let name = self.name(input, "the name of a history")?;
        let default = if self.arrow(input) { self.targets(input) } else { Some(Vec::new()) };
        let is_read = default.is_some();
        items.push(Item::History(History { name, deep, keep, was, default }));
        if is_read { self.after_targets(input) } else { None }
    }
}

/// Passes a `keep` that is written as a modifier, which the word after it tells from a name.
fn pass_keep(input: &mut Cursor, suits: impl Fn(&str) -> bool) -> Option<Span> {
    let span = input.span();
    (input.word(1).is_some_and(suits) && input.eat_word("keep")).then_some(span)
}

pub(super) fn misplaced_keep(span: Span) -> Diagnostic {
    Diagnostic::error(span, "`keep` is an option of `#[fsm]`")
        .help("write `#[fsm(keep)]` before the history")
}
