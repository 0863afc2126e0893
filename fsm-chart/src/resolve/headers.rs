//! What belongs to the whole machine: context, options, events, phases, hooks and claims.

use super::bounds::{is_plainly_once_only, is_plainly_unsized};
use super::code::Place;
use super::{Resolver, all};
use crate::Diagnostic;
use crate::chart::{Claim, Condition, EventId, Events, Options, Param, StateId, reference, unraw};
use crate::code::Code;
use crate::syntax::{self, Name, Variable, Variables, is_grammar_word};
use proc_macro2::{Ident, TokenStream, TokenTree};
use std::collections::HashSet;

/// The methods that have a `try_` twin.
const STEPPING_METHODS: [&str; 7] =
    ["start", "handle", "update", "goto", "stop", "restart", "update_all"];
const OTHER_METHODS: [&str; 7] =
    ["state", "is_in", "active", "leaves", "is_finished", "next_deadline", "fields"];

impl Resolver {
    pub(super) fn context(&mut self, context: Variables) {
        self.spoiled.extend(context.spoiled.into_iter().map(|name| (StateId::ROOT, name)));
        for (index, Variable { name, ty, .. }) in context.list.into_iter().enumerate() {
            self.check_passable(&name, &ty);
            let Some(&(first, _)) = self.variables.get(&name.text) else {
                self.variables.insert(name.text, (name.ident.span(), None));
                self.chart.context.push(Param { name: name.ident, ty });
                continue;
            };
            let error = name.duplicate("context parameter", first);
            self.report(error.help("rename one of them"));
            // It stays, so that calls still have the right number of arguments.
            let stand_in = Ident::new(&format!("__repeated_{index}"), name.span());
            self.chart.context.push(Param { name: stand_in, ty });
            self.spoiled.push((StateId::ROOT, name.text));
        }
    }

    /// rustc finds any other type that is not `Copy`, but its advice to borrow would not do here.
    fn check_passable(&mut self, name: &Name, ty: &TokenStream) {
        let is_once_only = !matches!(ty.clone().into_iter().next(), Some(TokenTree::Punct(_)))
            && syn::parse2(ty.clone())
                .is_ok_and(|ty| is_plainly_once_only(&ty, &self.chart.generics));
        if !is_once_only {
            return;
        }
        self.doubts.context = true;
        let message = format!(
            "a context parameter must be a reference or `Copy`, and `{}` is an `FnOnce`",
            name.text
        );
        let error = Diagnostic::error(name.span(), message)
            .note("each call passes it to several pieces of code, and it can be called only once");
        self.report(error.help(
            "take `&mut impl FnMut(..)`; or, to call it once, take `&mut Option<F>` and use `take()`",
        ));
    }

    pub(super) fn options(&mut self, mut options: Options) {
        if let Some(span) = options.crowd.take_if(|_| self.chart.is_async) {
            let error = Diagnostic::error(span, "`crowd` does not go with an `async machine`");
            self.errors
                .push(error.help("remove `crowd`, and await each agent's `update` in a loop"));
            options.rayon = None;
        }
        if let Some(error) = options.crowd.and_then(|_| self.unsized_agent_context()) {
            self.errors.push(error);
            (options.crowd, options.rayon) = (None, None);
        }
        if let Some(span) = options.rayon.take_if(|_| options.crowd.is_none()) {
            let error =
                Diagnostic::error(span, "`rayon` needs `crowd`, whose methods it runs in parallel");
            self.errors.push(error.help("write `#[fsm(crowd, rayon)]`"));
        }
        let exclusive =
            |_| self.chart.context.iter().skip(1).find(|param| param.is_mut_reference());
        if let Some(shared) = options.rayon.and_then(exclusive) {
            options.rayon = None;
            let message =
                format!("with `rayon`, threads share `{}`, so it cannot be `&mut`", shared.name);
            let error = Diagnostic::error(shared.name.span(), message);
            self.errors
                .push(error.help("make it a `&` reference, or move it into the first parameter"));
        }
        self.chart.options = options;
    }

    /// The error for a first parameter that a crowd could not take a slice of.
    fn unsized_agent_context(&self) -> Option<Diagnostic> {
        let Param { name, ty } = self.chart.context.first()?;
        if !is_plainly_unsized(&reference(ty)?.elem, &self.chart.generics) {
            return None;
        }
        let message = format!("with `crowd`, `{name}` must refer to a type that has a size");
        let error = Diagnostic::error(name.span(), message)
            .note("each agent has its own first parameter, and `update_all` takes a slice of them");
        Some(error.help(
            "refer to an owner such as `String`, `Vec<T>` or `Box<T>`; if the agents share it, put \
             another parameter first",
        ))
    }

    pub(super) fn events(&mut self) {
        if let Events::Existing(ty) = &self.chart.events {
            self.event_reference = reference(ty);
        }
        let Events::Declared { variants, .. } = &mut self.chart.events else { return };
        let names = &mut self.chart.event_names;
        variants.retain(|variant| {
            let text = unraw(&variant.ident);
            if let Some(first) = self.events.get(&text) {
                let error = Name { ident: variant.ident.clone(), text }
                    .duplicate("event", names[first.0].span());
                self.errors.push(error.help("rename or remove one of them"));
                return false;
            }
            self.events.insert(text, EventId(names.len()));
            names.push(variant.ident.clone());
            true
        });
    }

    pub(super) fn phases(&mut self, phases: Vec<Name>) {
        let written: HashSet<_> = phases.iter().map(|name| name.text.clone()).collect();
        for name in phases {
            if let Some(&first) = self.phases.get(&name.text) {
                let first = self.chart.phases[first].span();
                let error = name.duplicate("phase", first);
                self.report(error.help("remove one of them"));
            } else if let Some(reason) = self.phase_clash(&name, &written) {
                let message = format!("a phase cannot be named `{}`", name.text);
                let help = match name.text.as_str() {
                    "update" => "remove it: every machine has `update`".to_owned(),
                    text => format!("choose another name, such as `{text}_phase`"),
                };
                self.report(Diagnostic::error(name.span(), message).note(reason).help(help));
                self.unread.insert(name.text);
            } else {
                self.phases.insert(name.text, self.chart.phases.len());
                self.chart.phases.push(name.ident);
            }
        }
    }

    /// Declares a phase that was only used, if its name is sure to be free.
    pub(super) fn adopt_phase(&mut self, name: &Name) -> Option<usize> {
        let is_like_twin = |text: &str| text.starts_with("try_") || text.ends_with("_all");
        let has_twin = [format!("try_{}", name.text), format!("{}_all", name.text)]
            .iter()
            .any(|twin| self.phases.contains_key(twin));
        if has_twin || is_like_twin(&name.text) || self.phase_clash(name, &HashSet::new()).is_some()
        {
            self.unread.insert(name.text.clone());
            return None;
        }
        let phase = self.chart.phases.len();
        self.phases.insert(name.text.clone(), phase);
        self.chart.phases.push(name.ident.clone());
        Some(phase)
    }

    fn phase_clash(&self, name: &Name, phases: &HashSet<String>) -> Option<String> {
        let text = name.text.as_str();
        let untried = text.strip_prefix("try_");
        if OTHER_METHODS.contains(&text) || STEPPING_METHODS.contains(&untried.unwrap_or(text)) {
            return Some(format!("each phase becomes a method, and `{text}` is a generated one"));
        }
        let Options { new, start_in, elapsed, fields_mut, load, .. } = self.chart.options;
        let option = match text {
            "new" => new,
            "start_in" | "try_start_in" | "place_in" => start_in,
            "elapsed" => elapsed,
            "load" => load,
            "fields_mut" => fields_mut,
            _ => None,
        };
        if option.is_some() {
            return Some(format!("each phase becomes a method, and an option generates `{text}`"));
        }
        if is_grammar_word(&name.ident.to_string()) {
            return Some(format!("`{text}` is a word of the `fsm!` grammar"));
        }
        let is_crowd = self.chart.options.crowd.is_some();
        let singles = [Some(text), untried].map(|it| it?.strip_suffix("_all").filter(|_| is_crowd));
        let parallel = singles[0].and_then(|it| it.strip_prefix("par_"));
        let other = singles
            .into_iter()
            .chain([untried, parallel])
            .flatten()
            .find(|it| phases.contains(*it))?;
        Some(format!("the phase `{other}` already generates a method `{text}`"))
    }

    pub(super) fn hooks(&mut self, hooks: Option<Code>) {
        self.chart.hooks = hooks.and_then(|code| self.code(code, Place::Hooks, StateId::ROOT));
    }

    pub(super) fn claims(&mut self, claims: Vec<syntax::Claim>) {
        for syntax::Claim { span, kind, condition } in claims {
            if let Some(condition) = self.condition(condition) {
                self.chart.claims.push(Claim { span, kind, condition });
            }
        }
    }

    fn condition(&mut self, condition: syntax::Condition) -> Option<Condition> {
        let mut each = |parts: Vec<_>| all(parts.into_iter().map(|part| self.condition(part)));
        Some(match condition {
            syntax::Condition::All(parts) => Condition::All(each(parts)?),
            syntax::Condition::Any(parts) => Condition::Any(each(parts)?),
            syntax::Condition::Not(inner) => Condition::Not(Box::new(self.condition(*inner)?)),
            syntax::Condition::In(name) => Condition::In(self.state(&name, "a claim")?),
        })
    }
}
