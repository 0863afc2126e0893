//! Resolves what a state holds, once every state is known.

use super::code::Place;
use super::{Resolver, all};
use crate::Diagnostic;
use crate::chart::{
    Delay, Events, HistoryId, Hook, Kind, Node, Pattern, StateId, Target, Transition, TransitionId,
    Trigger,
};
use crate::code::{Code, PatternFacts};
use crate::syntax::{self, Attributes, Moment};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use std::collections::HashMap;

/// An item that may name a state declared after it.
pub(super) struct Pending {
    pub state: StateId,
    pub work: Work,
}

pub(super) enum Work {
    FieldDefault(usize, Code),
    HistoryDefault(HistoryId, Option<Vec<syntax::Target>>),
    Initial(Span, Vec<syntax::Target>),
    Hook(syntax::Hook),
    Transition(Box<syntax::Transition>),
    /// A transition of a state that was left out, whose names are still checked.
    Orphan(Box<syntax::Transition>),
}

impl Resolver {
    pub(super) fn items(&mut self, pending: Vec<Pending>) {
        // Which fields have defaults decides how many arguments a target takes.
        for Pending { state, work } in &pending {
            if let Work::FieldDefault(index, code) = work {
                self.chart.states[state.0].fields[*index].default = Some(code.clone());
            }
        }
        let mut initials = HashMap::new();
        for Pending { state, work } in pending {
            match work {
                Work::FieldDefault(index, code) => self.field_default(state, index, code),
                Work::HistoryDefault(_, _) if self.chart[state].is_leaf() => {}
                Work::HistoryDefault(history, targets) => self.history_default(history, targets),
                Work::Initial(span, targets) => match initials.get(&state) {
                    Some(&first) => self.second_initial(state, span, first),
                    None => {
                        initials.insert(state, span);
                        self.initial(state, targets);
                    }
                },
                Work::Hook(hook) => drop(self.hook(state, hook)),
                Work::Transition(transition) => drop(self.transition(state, *transition)),
                Work::Orphan(transition) => self.orphan(state, *transition),
            }
        }
    }

    fn field_default(&mut self, state: StateId, index: usize, code: Code) {
        if self.code(code, Place::Value, state).is_none() {
            // It has any type and, unlike a panic, makes no code unreachable.
            let stand_in = Code::new(quote::quote!(::core::option::Option::None.unwrap()));
            self.chart.states[state.0].fields[index].default = Some(stand_in);
        }
    }

    fn second_initial(&mut self, state: StateId, span: Span, first: Span) {
        self.doubts.initial.insert(state);
        let message = format!("duplicate `initial`: {} has it twice", self.describe(state));
        let error = Diagnostic::error(span, message).label(first, "the first `initial` is here");
        self.report(
            error.help("keep one; to name a state in each region, write `initial [A, B];`"),
        );
    }

    fn hook(&mut self, state: StateId, hook: syntax::Hook) -> Option<()> {
        let syntax::Hook { moment, dt, block } = hook;
        let (place, phase) = match &moment {
            Moment::Enter | Moment::Exit => (Place::Block, Some(None)),
            Moment::Update => (Place::FrameHook, Some(None)),
            Moment::Phase(name) => (Place::FrameHook, self.phase(name).map(Some)),
        };
        let block = self.code(block, place, state)?;
        let phase = phase?;
        let state = &mut self.chart.states[state.0];
        match moment {
            Moment::Enter => state.enter.push(block),
            Moment::Exit => state.exit.push(block),
            Moment::Update | Moment::Phase(_) => state.frame_hooks.push(Hook { phase, dt, block }),
        }
        Some(())
    }

    fn orphan(&mut self, parent: StateId, it: syntax::Transition) {
        self.trigger(it.trigger, it.span, parent);
        for target in &it.targets {
            self.node(&target.name);
        }
    }

    fn transition(&mut self, source: StateId, it: syntax::Transition) -> Option<()> {
        if self.chart[source].kind == Kind::Final {
            let message =
                format!("the final state {} cannot have transitions", self.describe(source));
            let error = Diagnostic::error(it.span, message)
                .note("entering a final state finishes its parent");
            return self.fail(error.help("remove `final`, or give the parent `done => Target;`"));
        }
        if let syntax::Trigger::Goto = it.trigger {
            self.gotos(source, it);
            return Some(());
        }
        let trigger = self.trigger(it.trigger, it.span, source);
        let guard = it.guard.map(|guard| self.guard(guard, source));
        let targets = self.targets(it.targets, source);
        let block = it.block.map(|block| self.code(block, Place::Block, source));
        self.add(Transition {
            span: it.span,
            attrs: it.attrs.rust,
            levels: it.attrs.levels,
            source,
            trigger: trigger?,
            guard: transpose(guard)?,
            targets: targets?,
            external: it.external && source != StateId::ROOT,
            block: transpose(block)?,
        });
        Some(())
    }

    fn gotos(&mut self, source: StateId, mut it: syntax::Transition) {
        let mut named = HashMap::new();
        for syntax::Target { name, .. } in it.targets {
            let Some(state) = self.state(&name, "`goto`") else { continue };
            if let Some(first) = named.insert(state, name.span()) {
                let message = format!("duplicate name `{}`: this `goto` has it twice", name.text);
                let error =
                    Diagnostic::error(name.span(), message).label(first, "first named here");
                self.report(error.help("remove one of them"));
            } else if self.goto_needs_no_arguments(&name, state) {
                // The docs go with the first name, and the lint levels with each.
                let attrs = Attributes {
                    rust: std::mem::take(&mut it.attrs.rust),
                    levels: it.attrs.levels.clone(),
                };
                self.add(goto(source, name.ident, state, attrs));
            }
        }
    }

    /// Adds a `goto` if errors took every one, since callers use the method. Says whether it did.
    pub(super) fn keep_goto_method(&mut self, span: Span) -> bool {
        let first = StateId(1);
        let is_needed = self.chart.states.len() > 1
            && !self.chart.transitions.iter().any(|it| matches!(it.trigger, Trigger::Goto));
        if is_needed {
            let name = self.chart[first].name.clone();
            self.add(Transition {
                span,
                ..goto(StateId::ROOT, name, first, Attributes::default())
            });
        }
        is_needed
    }

    fn add(&mut self, transition: Transition) {
        let id = TransitionId(self.chart.transitions.len());
        self.chart.states[transition.source.0].transitions.push(id);
        self.chart.transitions.push(transition);
    }

    fn trigger(&mut self, trigger: syntax::Trigger, span: Span, state: StateId) -> Option<Trigger> {
        let mut delay = |delay| match delay {
            Delay::Computed(code) => self.code(code, Place::Value, state).map(Delay::Computed),
            literal => Some(literal),
        };
        Some(match trigger {
            syntax::Trigger::On(patterns) => Trigger::On(self.patterns(patterns, span)?),
            syntax::Trigger::Defer(patterns, length) => {
                let length = transpose(length.map(delay));
                let patterns = self.patterns(patterns, span);
                self.check_deferrable(span)?;
                Trigger::Defer(patterns?, length?)
            }
            syntax::Trigger::After(length) => Trigger::After(delay(length)?),
            syntax::Trigger::Every(length) => Trigger::Every(delay(length)?),
            syntax::Trigger::When(length) => Trigger::When(transpose(length.map(delay))?),
            syntax::Trigger::Always => Trigger::Always,
            syntax::Trigger::Done => Trigger::Done,
            syntax::Trigger::Goto => Trigger::Goto,
        })
    }

    fn patterns(&mut self, patterns: Vec<syntax::Pattern>, span: Span) -> Option<Vec<Pattern>> {
        all(patterns.into_iter().map(|syntax::Pattern { variant, payload }| {
            let variant = match variant {
                Some(name) => Some((self.event(&name)?, name.ident)),
                None => self.require_events(span, "..").map(|()| None)?,
            };
            let scan = payload.as_ref().map(PatternFacts::new).unwrap_or_default();
            Some(Pattern { variant, payload, scan })
        }))
    }

    fn check_deferrable(&mut self, span: Span) -> Option<()> {
        let borrows = match &self.chart.events {
            Events::None => false,
            Events::Declared { generics, .. } => generics.lifetimes().next().is_some(),
            Events::Existing(ty) => has_lifetime(ty.clone()),
        };
        if !borrows {
            return Some(());
        }
        let error = Diagnostic::error(span, "`defer` needs an event type without lifetimes")
            .note("a kept event outlives the call that brought it, but what it borrows does not");
        self.fail(error.help("make the payloads owned, or keep what you need in a field"))
    }
}

fn goto(source: StateId, name: Ident, state: StateId, attrs: Attributes) -> Transition {
    Transition {
        span: name.span(),
        attrs: attrs.rust,
        levels: attrs.levels,
        source,
        trigger: Trigger::Goto,
        guard: None,
        targets: vec![Target { name, node: Node::State(state), arguments: Vec::new() }],
        external: false,
        block: None,
    }
}

/// Fails where a part was there and failed.
fn transpose<T>(part: Option<Option<T>>) -> Option<Option<T>> {
    part.map_or(Some(None), |part| part.map(Some))
}

fn has_lifetime(ty: TokenStream) -> bool {
    let mut follows_quote = false;
    ty.into_iter().any(|tree| {
        let is_quote = matches!(&tree, TokenTree::Punct(punct) if punct.as_char() == '\'');
        let is_lifetime = std::mem::replace(&mut follows_quote, is_quote);
        match tree {
            TokenTree::Ident(name) => is_lifetime && name != "static",
            TokenTree::Group(group) => has_lifetime(group.stream()),
            _ => false,
        }
    })
}
