//! Resolves what a state holds, once every state is known.

use super::Resolver;
use super::code::Place;
use crate::Diagnostic;
use crate::chart::{HistoryId, Hook, RESUME, StateId};
use crate::code::Code;
use crate::syntax::{self, Moment};
use proc_macro2::Span;
use std::collections::HashMap;

/// An item that may name a state declared after it.
pub(super) struct Pending {
    pub state: StateId,
    pub work: Work,
}

pub(super) enum Work {
    FieldDefault(usize, Code),
    /// With its `keep` and its default.
    History(HistoryId, Option<Span>, Option<Vec<syntax::Target>>),
    Run(crate::chart::Run),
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
        self.declare_labels(&pending);
        let mut initials = HashMap::new();
        for Pending { state, work } in pending {
            match work {
                Work::FieldDefault(index, code) => self.field_default(state, index, code),
                Work::History(..) if self.chart[state].is_leaf() => {}
                Work::History(history, keep, targets) => {
                    keep.into_iter().for_each(|span| self.keep(history, span));
                    self.history_default(history, targets);
                }
                Work::Run(run) => self.run(state, run),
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
        self.mark_reset_timers();
    }

    fn field_default(&mut self, state: StateId, index: usize, code: Code) {
        // It has any type and, unlike a panic, makes no code unreachable.
        let stand_in = || Code::new(quote::quote!(::core::option::Option::None.unwrap()));
        let code = self.code(code, Place::Value, state).unwrap_or_else(stand_in);
        self.chart.states[state.0].fields[index].default = Some(code);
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
        let unwanted = dt.as_ref().filter(|_| phase == Some(RESUME)).map(|dt| dt.span());
        if let Some(span) = unwanted {
            let error = Diagnostic::error(span, "`resume` takes no parameters");
            self.report(
                error.help("write `resume { .. }`, or declare a phase with `phases { resume }`"),
            );
        }
        let state = &mut self.chart.states[state.0];
        match moment {
            Moment::Enter => state.enter.push(block),
            Moment::Exit => state.exit.push(block),
            Moment::Update | Moment::Phase(_) => state.frame_hooks.push(Hook { phase, dt, block }),
        }
        Some(())
    }
}
