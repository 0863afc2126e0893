//! Resolves transitions, with their triggers.

use super::code::Place;
use super::{Resolver, all, transpose};
use crate::Diagnostic;
use crate::chart::{
    Choice, Delay, Events, Kind, Node, Pattern, StateId, Target, Transition, TransitionId, Trigger,
    Work,
};
use crate::code::{PatternFacts, signature_length};
use crate::syntax::{self, Attributes};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use std::collections::HashMap;

impl Resolver {
    pub(super) fn orphan(&mut self, parent: StateId, it: syntax::Transition) {
        self.trigger(it.trigger, it.span, parent);
        let Choice::Outcome(effect) = it.choice else { return };
        for target in &effect.targets {
            self.node(&target.name);
        }
    }

    pub(super) fn transition(&mut self, source: StateId, mut it: syntax::Transition) -> Option<()> {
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
        let is_forward = matches!(it.trigger, syntax::Trigger::Forward(_));
        let is_ignore = matches!(it.trigger, syntax::Trigger::Ignore(_));
        let mut trigger = self.trigger(it.trigger, it.span, source);
        if is_forward {
            trigger = self.require_child(source, it.span).and(trigger);
        }
        let result = trigger.as_ref().and_then(|it| it.awaited()?.pattern.as_ref());
        let resolved = self.work(source, result, it.guard, it.statements, it.choice);
        let (trigger, (guard, work, outcomes)) = (trigger?, resolved?);
        let (head, mut work) = (TransitionId(self.chart.transitions.len()), Some(work));
        for outcome in outcomes {
            self.add(Transition {
                span: it.span,
                attrs: std::mem::take(&mut it.attrs.rust),
                levels: [it.attrs.levels.as_slice(), &outcome.levels].concat(),
                source,
                head,
                case: outcome.case,
                label: it.label.as_ref().map(|label| label.ident.clone()),
                is_reset: false,
                trigger: trigger.clone(),
                is_forward,
                is_ignore,
                guard: guard.clone(),
                work: work.take().unwrap_or_default(),
                bindings: outcome.bindings,
                targets: outcome.targets,
                external: outcome.external && source != StateId::ROOT,
                block: outcome.block,
            });
        }
        Some(())
    }

    fn gotos(&mut self, source: StateId, mut it: syntax::Transition) {
        let mut named = HashMap::new();
        let Choice::Outcome(effect) = it.choice else { return };
        for syntax::Target { name, .. } in effect.targets {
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
                    was: Vec::new(),
                };
                self.add(self.goto(source, name.ident, state, attrs));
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
                ..self.goto(StateId::ROOT, name, first, Attributes::default())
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
            literal => Some(self.in_ticks(literal)),
        };
        Some(match trigger {
            syntax::Trigger::On(patterns)
            | syntax::Trigger::Ignore(patterns)
            | syntax::Trigger::Forward(patterns) => Trigger::On(self.patterns(patterns, span)?),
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
            syntax::Trigger::Await(awaited) => Trigger::Await(self.awaited(*awaited, span, state)?),
            syntax::Trigger::Done => Trigger::Done,
            syntax::Trigger::Goto => Trigger::Goto,
            syntax::Trigger::Catch(pattern) if self.chart.error.is_some() => {
                Trigger::Catch(pattern)
            }
            syntax::Trigger::Catch(_) => {
                let error =
                    Diagnostic::error(span, "`catch` needs the machine to have an error type");
                return self.fail(error.help("add `error: YourError;` to the machine's body"));
            }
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

    fn goto(&self, source: StateId, name: Ident, state: StateId, attrs: Attributes) -> Transition {
        Transition {
            span: name.span(),
            attrs: attrs.rust,
            levels: attrs.levels,
            source,
            head: TransitionId(self.chart.transitions.len()),
            case: None,
            label: None,
            is_reset: false,
            trigger: Trigger::Goto,
            is_forward: false,
            is_ignore: false,
            guard: None,
            work: Work::default(),
            bindings: Vec::new(),
            targets: vec![Target { name, node: Node::State(state), arguments: Vec::new() }],
            external: false,
            block: None,
        }
    }
}

/// Whether a type has a lifetime other than `'static`, written or elided.
fn has_lifetime(ty: TokenStream) -> bool {
    let trees = Vec::from_iter(ty);
    let is =
        |tree: &TokenTree, symbol| matches!(tree, TokenTree::Punct(it) if it.as_char() == symbol);
    let mut rest = &trees[..];
    while !rest.is_empty() {
        match rest {
            [quote, TokenTree::Ident(name), ..] if is(quote, '\'') && name != "static" => {
                return true;
            }
            [and, next, ..] if is(and, '&') && !is(next, '\'') => return true,
            [TokenTree::Group(group), ..] if has_lifetime(group.stream()) => return true,
            _ => {}
        }
        rest = &rest[signature_length(rest).max(1)..];
    }
    false
}
