//! What `raise!`, `is_in!`, `elapsed!` and `state!` become.

use super::Emitter;
use super::containment::label_for;
use super::user_code::Scope;
use crate::tokens::{ident, number, ours};
use fsm_chart::chart::{StateId, unraw};
use fsm_chart::code::{Call, Code, Intrinsic};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

impl Emitter<'_> {
    pub(super) fn rewritten(&self, code: &Code, scope: &Scope) -> TokenStream {
        let replace = |_, call: &Call| match self.local_for(code, call) {
            Some(local) => quote!(#local),
            None => self.intrinsic(call, scope),
        };
        let reborrow =
            (code.captures_by_move && self.needs.raise).then(|| quote!(let __run = &mut *__run;));
        code.rewrite(label_for(code).as_ref(), &replace, reborrow.as_ref())
    }

    /// The `let`s for the intrinsics that are worked out before the code runs.
    pub(super) fn values_of_intrinsics(&self, code: &Code, scope: &Scope) -> TokenStream {
        let mut lets = TokenStream::new();
        let mut declared = Vec::new();
        for call in &code.calls {
            if let Some(local) = self.local_for(code, call).filter(|it| !declared.contains(it)) {
                let value = self.intrinsic(call, scope);
                lets.extend(quote!(let #local = #value;));
                declared.push(local);
            }
        }
        lets
    }

    /// `state!` borrows the whole machine, and a `move` closure would carry it off. No value can change
    /// while the code runs, so these are read beforehand.
    fn local_for(&self, code: &Code, call: &Call) -> Option<Ident> {
        match call.intrinsic {
            Intrinsic::State => Some(ident("__state")),
            Intrinsic::Elapsed if code.captures_by_move => Some(ident("__elapsed")),
            Intrinsic::IsIn if code.captures_by_move => {
                Some(ident(&format!("__is_in{}", self.asked_about(call)?.0)))
            }
            _ => None,
        }
    }

    fn asked_about(&self, call: &Call) -> Option<StateId> {
        self.chart.state_named(&unraw(&call.subject()?.0))
    }

    fn intrinsic(&self, call: &Call, scope: &Scope) -> TokenStream {
        match call.intrinsic {
            Intrinsic::Raise => self.raise(call),
            Intrinsic::State => quote!(self.state()),
            Intrinsic::Elapsed => {
                let slot = number(self.stopwatches.of(scope.holder).start);
                quote!((self.stopwatches[#slot].elapsed()))
            }
            Intrinsic::IsIn => match self.asked_about(call) {
                Some(state) if scope.is_mid_step => self.watch(state),
                Some(state) => self.is_active(state),
                None => quote!(false),
            },
        }
    }

    /// An unknown event has been reported, and is left out.
    fn raise(&self, call: &Call) -> TokenStream {
        let is_known =
            |name: &Ident| self.chart.event_names.iter().any(|known| unraw(known) == unraw(name));
        let Some((name, _)) = call.subject().filter(|(name, _)| is_known(name)) else {
            return quote!({});
        };
        let (event, payload) = (self.event.variant(&name), call.payload());
        quote_spanned! {ours(name.span())=>
            { let __raised = #event #payload; __run.raised.push(__raised, &mut __run.budget); }
        }
    }

    /// Whether a state is active at this point of a step.
    pub(super) fn watch(&self, state: StateId) -> TokenStream {
        let flag = self.watch_flag(state);
        quote!(__run.#flag)
    }

    pub(super) fn watch_flag(&self, state: StateId) -> Ident {
        ident(&self.method_name("in", state))
    }
}
