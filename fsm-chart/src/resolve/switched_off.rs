//! Uses of names whose declaration `#[cfg]` has switched off.

use super::Resolver;
use crate::Diagnostic;
use crate::chart::{Events, unraw};
use crate::code::{Call, Code, Intrinsic};
use crate::syntax::Name;
use proc_macro2::{Ident, Span};
use quote::{quote, quote_spanned};

const HELP: &str = "put the same `#[cfg]` on this use of it";

impl Resolver {
    /// Gives a name that was not found a better error, if it is only switched off.
    pub(super) fn check_switched_on(&mut self, name: &Name, noun: &str) -> Option<()> {
        if !self.switched_off.contains(&name.text) {
            return Some(());
        }
        self.fail(Diagnostic::error(name.span(), message(noun, &name.text)).help(HELP))
    }

    /// Code that has an attribute, with a `compile_error!` for each `raise!` or `is_in!` of a name
    /// that is switched off. Only rustc knows whether the attribute removes that use.
    pub(super) fn leave_to_rustc(&self, code: Code) -> Code {
        if !code.calls.iter().any(|call| self.subject_switched_off(call).is_some()) {
            return code;
        }
        let replace = |_, call: &Call| match self.subject_switched_off(call) {
            Some((noun, name)) => {
                let text = format!("{}\nhelp: {HELP}", message(noun, &unraw(&name)));
                // The path has the macro's edition, and the whole is still at the user's token.
                let core = Ident::new("core", Span::call_site().located_at(name.span()));
                quote_spanned!(name.span()=> ::#core::compile_error!(#text))
            }
            None => {
                let (name, arguments) =
                    (Ident::new(call.intrinsic.name(), call.span), &call.arguments);
                quote!(#name!(#arguments))
            }
        };
        Code::new(code.rewrite(None, &replace, None))
    }

    fn subject_switched_off(&self, call: &Call) -> Option<(&'static str, Ident)> {
        let name = call.subject()?.0;
        let text = unraw(&name);
        let (noun, is_known) = match (call.intrinsic, &self.chart.events) {
            (Intrinsic::IsIn, _) => ("state", self.chart.nodes.contains_key(&text)),
            (Intrinsic::Raise, Events::Existing(_)) => return None,
            (Intrinsic::Raise, _) => ("event", self.events.contains_key(&text)),
            _ => return None,
        };
        (!is_known && self.switched_off.contains(&text)).then_some((noun, name))
    }
}

fn message(noun: &str, name: &str) -> String {
    format!("unknown {noun} `{name}`: it is switched off by `#[cfg]`")
}
