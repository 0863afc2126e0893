//! The parts of a transition as text.

use super::{Awaited, Chart, Delay, Pattern, State, Transition, TransitionId, Trigger, unraw};
use crate::code::{text, type_text};
use quote::quote;

impl Pattern {
    /// Such as `Hit(damage)`.
    pub fn text(&self) -> String {
        match (&self.variant, &self.payload) {
            (None, _) => "_".to_owned(),
            (Some((_, name)), None) => unraw(name),
            (Some((_, name)), Some(payload)) => text(&quote!(#name #payload)),
        }
    }
}

impl Delay {
    /// Such as `1.5s`.
    pub fn text(&self) -> String {
        match self {
            Self::Literal { text, .. } => text.clone(),
            Self::Computed(code) => text(&code.tokens),
        }
    }
}

impl Transition {
    /// The patterns, such as `Hit(damage) | Fall` or `byte = port.read()`. It is empty where there are none.
    pub fn patterns_text(&self) -> String {
        if let Some(Awaited { pattern, future }) = self.trigger.awaited() {
            let pattern = pattern.as_ref().map(|it| text(&it.tokens) + " = ");
            return pattern.unwrap_or_default() + &text(&future.tokens);
        }
        if let Trigger::Catch(pattern) = &self.trigger {
            return text(&pattern.tokens);
        }
        self.trigger.patterns().iter().map(Pattern::text).collect::<Vec<_>>().join(" | ")
    }

    /// The guard, or the condition of `when`.
    pub fn guard_text(&self) -> Option<String> {
        self.guard.as_ref().map(|guard| text(&guard.tokens))
    }

    /// The trigger with its guard, such as `on Hit(damage) if damage > 3` or `when lost for 2s`.
    pub fn trigger_text(&self) -> String {
        let delay = self.trigger.delay().map(Delay::text);
        let (subject, guard, length) = match self.trigger {
            Trigger::When(_) => (self.guard_text(), None, delay),
            Trigger::After(_) | Trigger::Every(_) => (delay, self.guard_text(), None),
            Trigger::On(_) | Trigger::Defer(..) | Trigger::Catch(_) | Trigger::Await(_) => {
                (Some(self.patterns_text()), self.guard_text(), delay)
            }
            Trigger::Always | Trigger::Done | Trigger::Goto => (None, self.guard_text(), None),
        };
        let mut text = self.keyword().to_owned();
        for (joint, part) in [(" ", subject), (" if ", guard), (" for ", length)] {
            text.extend(part.iter().flat_map(|part| [joint, part]));
        }
        text
    }
}

impl State {
    /// Its `run` item, such as `run swing: Attack(body)`.
    pub fn run_text(&self) -> Option<String> {
        let (child, arguments) = (self.child()?, &self.run.as_ref()?.arguments.tokens);
        Some(format!("run {}: {}{}", unraw(&child.name), type_text(&child.ty), text(arguments)))
    }
}

impl Chart {
    /// All that precedes a transition's `=>`, such as `'idle: after 30s if tired try { .. }`.
    pub fn lead_text(&self, id: TransitionId) -> String {
        let label = self[id].label.as_ref().map(|label| format!("'{}: ", unraw(label)));
        let statements = if self.work(id).statements.is_some() { " try { .. }" } else { "" };
        label.unwrap_or_default() + &self[id].trigger_text() + statements
    }
}
