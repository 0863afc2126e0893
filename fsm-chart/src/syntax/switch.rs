//! Leaves out the parts that `#[cfg]` switches off.
//!
//! Such a part is still parsed, since only that shows where it ends, but by a parser of its own that
//! is then thrown away. So it declares nothing, and counts towards no limit.

use super::attributes::{RawAttribute, hides};
use super::expr::angle_length;
use super::{Cursor, Parser};
use crate::Diagnostic;
use crate::cfg::{Answers, Flag, MAX_FLAGS, Predicate};
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use std::collections::HashSet;
use std::mem::take;

/// What `#[cfg]` has made of one machine so far.
#[derive(Default)]
pub(super) struct Switchboard {
    pub answers: Answers,
    /// Whether this parser is passing over a part that is switched off.
    pub is_off: bool,
    /// For each part whose condition is open, all that must hold for it to be there.
    pub open: Vec<Predicate>,
    /// The names declared in parts that are switched off.
    pub names_off: HashSet<String>,
    /// The machine's name, if all of it is switched off.
    pub machine_off: Option<Ident>,
    /// The open conditions of the parts around this point.
    around: Vec<Predicate>,
    flags: Vec<Flag>,
}

/// What the attributes before one part come to.
#[derive(Default)]
struct Gate {
    attrs: Vec<RawAttribute>,
    conditions: Vec<Predicate>,
    /// The open conditions of the `cfg_attr`s around the attribute in hand.
    premises: Vec<Predicate>,
}

/// How far `#[cfg]` is looked for in a list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum List {
    /// The fields of an event, or a child's arguments. What lies inside each is left to rustc.
    Flat,
    /// The parts of a pattern, at any depth.
    Patterns,
}

impl Switchboard {
    pub fn new(answers: Answers) -> Self {
        Self { answers, ..Self::default() }
    }

    /// Whether the part in hand was taken though its condition is open.
    pub fn is_in_doubt(&self) -> bool {
        !self.around.is_empty()
    }

    fn note_open(&mut self, condition: Predicate) {
        let around = self.around.iter().cloned();
        self.open.push(Predicate::All(around.chain([condition]).collect()));
    }
}

impl Parser {
    /// Passes attributes, and has `read` pass what they stand before. A part that is switched off
    /// gives `Some(None)`, and no error unless it cannot be read at all.
    pub(super) fn part<T>(
        &mut self,
        input: &mut Cursor,
        read: impl FnOnce(&mut Self, &mut Cursor, Vec<RawAttribute>) -> Option<T>,
    ) -> Option<Option<T>> {
        let outer = self.switches.around.len();
        let (raw, is_on) = self.open_gate(input);
        let mut bystander = (!is_on).then(|| self.bystander());
        let value = read(bystander.as_deref_mut().unwrap_or(self), input, raw);
        self.switches.around.truncate(outer);
        if let Some(bystander) = bystander {
            self.dismiss(*bystander, value.is_some());
        }
        value.map(|value| is_on.then_some(value))
    }

    /// The attributes at the cursor, and whether the part after them is taken.
    fn open_gate(&mut self, input: &mut Cursor) -> (Vec<RawAttribute>, bool) {
        let raw = self.raw_attributes(input);
        if raw.is_empty() || self.switches.is_off {
            return (raw, true);
        }
        let mut gate = Gate::default();
        for attr in raw {
            self.apply(attr, &mut gate);
        }
        let condition = Predicate::All(gate.conditions);
        let is_on = condition.value(&self.switches.answers).unwrap_or_else(|| {
            self.switches.note_open(condition.clone());
            self.switches.around.push(condition);
            !self.switches.answers.can_ask
        });
        (gate.attrs, is_on)
    }

    fn apply(&mut self, attr: RawAttribute, gate: &mut Gate) {
        let acts_here = |list: &&Group| hides(list, "cfg") || hides(list, "fsm");
        match (attr.name(), attr.arguments()) {
            ("cfg", Some(list)) => {
                let Some(condition) = self.only_predicate(list) else { return };
                self.count_flags(&condition);
                if gate.premises.is_empty() {
                    gate.conditions.push(condition);
                    gate.attrs.push(attr);
                } else {
                    let is_moot = Predicate::Not(Box::new(Predicate::All(gate.premises.clone())));
                    gate.conditions.push(Predicate::Any(vec![is_moot, condition]));
                }
            }
            ("cfg", None) => {
                let error = Diagnostic::error(attr.span(), "`cfg` needs a condition");
                self.report(error.help("write it in parentheses, as in `#[cfg(test)]`"));
            }
            // Any other `cfg_attr` is passed on, for rustc to decide.
            ("cfg_attr", list) if list.filter(acts_here).is_some() => _ = self.unfold(&attr, gate),
            _ => gate.attrs.push(attr),
        }
    }

    /// Applies the attributes that a `cfg_attr` holds, if its condition lets it.
    fn unfold(&mut self, attr: &RawAttribute, gate: &mut Gate) -> Option<()> {
        let mut input = Cursor::inside(attr.arguments()?);
        let condition = self.predicate(&mut input)?;
        self.comma(&mut input).then_some(())?;
        self.count_flags(&condition);
        let outer = gate.premises.len();
        let applies = condition.value(&self.switches.answers).unwrap_or_else(|| {
            gate.premises.push(condition);
            self.switches.note_open(Predicate::All(gate.premises.clone()));
            !self.switches.answers.can_ask
        });
        while applies && !input.is_done() {
            self.apply(attr.with_contents(element(&mut input).into_iter().collect()), gate);
            input.eat_punct(',');
        }
        gate.premises.truncate(outer);
        Some(())
    }

    fn count_flags(&mut self, condition: &Predicate) {
        for (flag, tokens) in condition.flags() {
            if self.is_past_limit || self.switches.flags.contains(flag) {
                continue;
            }
            self.switches.flags.push(flag.clone());
            if self.switches.flags.len() > MAX_FLAGS {
                self.is_past_limit = true;
                let span = Cursor::new(tokens.clone(), Span::call_site()).span();
                let message = format!("too many conditions: a machine may name {MAX_FLAGS} flags");
                let help =
                    "have a build script set one flag in place of several, or split the machine";
                self.report(Diagnostic::error(span, message).help(help));
            }
        }
    }

    /// A parser for a part that is switched off.
    fn bystander(&mut self) -> Box<Self> {
        let switches = Switchboard { is_off: true, ..Switchboard::default() };
        let (phase_words, depth) = (take(&mut self.phase_words), self.depth);
        Box::new(Self { switches, phase_words, depth, ..Self::default() })
    }

    fn dismiss(&mut self, mut bystander: Self, has_read: bool) {
        self.phase_words = bystander.phase_words;
        self.switches.names_off.extend(bystander.switches.names_off);
        self.switches.machine_off = bystander.switches.machine_off;
        if !has_read {
            self.errors.append(&mut bystander.errors);
        }
    }

    /// A list of Rust's own, less the elements that are switched off.
    pub(super) fn switched(&mut self, group: Group, list: List) -> Group {
        if !has_attribute(&group) {
            return group;
        }
        let (mut input, mut kept) = (Cursor::inside(&group), TokenStream::new());
        while !input.is_done() {
            let element = self.part(&mut input, |parser, input, raw| {
                let mut trees = RawAttribute::without_cfg(raw);
                trees.append(&mut element(input));
                if list == List::Patterns {
                    parser.switch_within(&mut trees);
                }
                trees.append(&mut input.take(1));
                Some(trees)
            });
            kept.extend(element.into_iter().flatten().flatten());
        }
        let mut switched = Group::new(group.delimiter(), kept);
        switched.set_span(group.span());
        switched
    }

    /// Applies `#[cfg]` within the brackets of a pattern, but for those of attributes and macros.
    pub(super) fn switch_within(&mut self, pattern: &mut [TokenTree]) {
        let mut is_opaque = false;
        for tree in pattern {
            if let (TokenTree::Group(group), false) = (&mut *tree, is_opaque) {
                *group = self.switched(group.clone(), List::Patterns);
            }
            is_opaque = matches!(tree, TokenTree::Punct(it) if matches!(it.as_char(), '#' | '!'));
        }
    }
}

/// Takes all up to the next comma that lies in no generic arguments.
fn element(input: &mut Cursor) -> Vec<TokenTree> {
    let mut length = 0;
    while input.tree(length).is_some() && !input.is_punct(length, ',') {
        length += angle_length(input, length).unwrap_or(1);
    }
    input.take(length)
}

fn has_attribute(group: &Group) -> bool {
    group.stream().into_iter().any(|tree| match tree {
        TokenTree::Group(inner) => has_attribute(&inner),
        TokenTree::Punct(punct) => punct.as_char() == '#',
        TokenTree::Ident(_) | TokenTree::Literal(_) => false,
    })
}
