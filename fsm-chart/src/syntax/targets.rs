//! Patterns of events, and targets.

use super::attributes::{Owner, RawAttribute};
use super::choice::starts_choice;
use super::expr::{code, expr_length};
use super::switch::List;
use super::{Cursor, Name, Parser, Pattern, Target};
use crate::Diagnostic;
use crate::code::Code;
use proc_macro2::{Delimiter, Group};

impl Parser {
    pub(super) fn patterns(&mut self, input: &mut Cursor) -> Option<Vec<Pattern>> {
        let mut patterns = Vec::new();
        input.eat_punct('|');
        loop {
            self.pattern(input, &mut patterns)?;
            let is_list = self.list_goes_on(input);
            if is_list || input.is_pair(0, '|', '|') {
                self.report(input.expected("`|`").help("several events are written `A | B`"));
                input.skip(if is_list { 1 } else { 2 });
            } else if !input.eat_punct('|') {
                return Some(patterns);
            }
        }
    }

    /// Whether a comma is at the cursor, and then a name that starts no item.
    pub(super) fn list_goes_on(&self, input: &mut Cursor) -> bool {
        if !input.is_punct(0, ',') || input.word(1).is_none() {
            return false;
        }
        input.skip(1);
        let goes_on = !self.is_at_item(input);
        input.rewind(input.position() - 1);
        goes_on
    }

    fn pattern(&mut self, input: &mut Cursor, patterns: &mut Vec<Pattern>) -> Option<()> {
        let group =
            input.take_group(Delimiter::None).or_else(|| input.take_group(Delimiter::Parenthesis));
        if let Some(group) = group {
            let mut inner = Cursor::inside(&group);
            patterns.append(&mut self.patterns(&mut inner)?);
            if !inner.is_done() {
                return self.fail(inner.expected("`|`"));
            }
            // A `$path` fragment is followed by its payload.
            if let Some(Pattern { variant: Some(_), payload: last @ None }) = patterns.last_mut() {
                if group.delimiter() == Delimiter::None {
                    *last = self.payload(input);
                }
            }
        } else if input.eat_word("_") {
            patterns.push(Pattern { variant: None, payload: None });
        } else if input.is_punct(1, '@') {
            let error = Diagnostic::error(input.span(), "a pattern cannot bind the whole event");
            return self.fail(error.help("bind its payload instead, as in `Hit(damage)`"));
        } else {
            let variant = Some(self.unqualified_name(input, "an event")?);
            patterns.push(Pattern { variant, payload: self.payload(input) });
        }
        Some(())
    }

    /// The name of `what`. Of a path it is the last part, which is reported.
    pub(super) fn unqualified_name(&mut self, input: &mut Cursor, what: &str) -> Option<Name> {
        let span = input.span();
        let mut is_path = false;
        while input.word(0).is_some() {
            let width = if input.is_pair(1, ':', ':') { 3 } else { 2 };
            if width == 2 && !input.is_punct(1, '.') || input.word(width).is_none() {
                break;
            }
            input.skip(width);
            is_path = true;
        }
        if !is_path && input.word(0).is_some_and(|word| !super::words::is_rust_keyword(word)) {
            return input.take_name();
        }
        let name = self.name(input, &format!("the name of {what}"))?;
        let error = Diagnostic::error(span, format!("{what} is named without a path"));
        self.report(error.help(format!("write `{}` alone", name.ident)));
        Some(name)
    }

    pub(super) fn targets(&mut self, input: &mut Cursor) -> Option<Vec<Target>> {
        let Some(group) = input.take_group(Delimiter::Bracket) else {
            return Some(vec![self.target(input)?]);
        };
        let mut inner = Cursor::inside(&group);
        let mut targets = Vec::new();
        loop {
            targets.extend(self.part(&mut inner, |parser, input, raw| {
                parser.attributes(raw, Owner::Other);
                parser.target(input)
            })?);
            self.comma(&mut inner).then_some(())?;
            if inner.is_done() {
                break;
            }
        }
        if targets.is_empty() {
            let error = Diagnostic::error(group.span(), "every target here is switched off");
            return self.fail(error.help("put the `#[cfg]` on the whole item"));
        }
        Some(targets)
    }

    fn target(&mut self, input: &mut Cursor) -> Option<Target> {
        if let Some(fragment) = input.take_group(Delimiter::None) {
            let mut inner = Cursor::inside(&fragment);
            let target = self.target(&mut inner)?;
            return if inner.is_done() { Some(target) } else { self.fail(inner.expected("`;`")) };
        }
        if starts_choice(input) {
            let message = "a choice stands only straight after a transition's `=>`";
            let help = "name a state here; to choose on entering it, give it `always => match ..`";
            return self.fail(Diagnostic::error(input.span(), message).help(help));
        }
        let name = self.unqualified_name(input, "a state")?;
        let mut arguments = Vec::new();
        if let Some(group) = input.take_group(Delimiter::Parenthesis) {
            let mut inner = Cursor::inside(&group);
            while !inner.is_done() {
                arguments.extend(self.part(&mut inner, Self::argument)?);
                self.comma(&mut inner).then_some(())?;
            }
        }
        Some(Target { name, arguments })
    }

    fn argument(&mut self, input: &mut Cursor, raw: Vec<RawAttribute>) -> Option<Code> {
        if input.word(0).is_some() && input.is_colon(1) {
            let error = Diagnostic::error(input.span(), "arguments are not named");
            return self.fail(error.help("give the values alone, in the order of the fields"));
        }
        match expr_length(input) {
            0 => self.fail(input.expected("an argument")),
            length => Some(code([RawAttribute::without_cfg(raw), input.take(length)].concat())),
        }
    }

    pub(super) fn goto_names(&mut self, input: &mut Cursor) -> Option<Vec<Target>> {
        let mut targets = Vec::new();
        loop {
            let name = self.unqualified_name(input, "a state")?;
            if input.is_group(0, Delimiter::Parenthesis) {
                let error = Diagnostic::error(input.span(), "`goto` cannot pass arguments");
                return self.fail(error.help("give the state's fields defaults, or use an event"));
            }
            targets.push(Target { name, arguments: Vec::new() });
            if !input.is_punct(0, ',') {
                return Some(targets);
            }
            input.skip(1);
            if input.is_punct(0, ';') {
                return Some(targets);
            }
            let is_name = input.is_punct(1, ',') || input.is_punct(1, ';');
            if !is_name && self.is_at_item(input) {
                input.rewind(input.position() - 1);
                return Some(targets);
            }
        }
    }

    /// The `;` after a target, in place of which people write several other things.
    pub(super) fn after_targets(&mut self, input: &mut Cursor) -> Option<()> {
        if input.is_word(0, "if") {
            let error = Diagnostic::error(input.span(), "a guard comes before the target");
            return self.fail(error.help("write `trigger if condition => Target;`"));
        }
        let lists_more = (input.is_punct(0, ',') || input.is_punct(0, '|'))
            && input.word(1).is_some_and(|word| !super::words::is_item_word(word))
            && (input.is_punct(2, ';') || input.is_punct(2, ','));
        if lists_more {
            let help = "several targets, one for each region, are written `[A, B]`";
            return self.fail(input.expected("`;`").help(help));
        }
        self.semicolon(input)
    }

    fn payload(&mut self, input: &mut Cursor) -> Option<Group> {
        let group = input.take_group(Delimiter::Parenthesis);
        let group = group.or_else(|| input.take_group(Delimiter::Brace))?;
        Some(self.switched(group, List::Patterns))
    }
}
