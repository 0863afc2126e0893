//! What a cancelled call leaves undone.

use super::printer::Printer;
use super::tokens::{ident, joined};
use super::{names, parent};
use crate::layout::Owner;
use crate::program::{Account, Dealing, Debt};
use proc_macro2::TokenStream;
use quote::quote;

pub fn deal(
    p: &Printer<'_>,
    Account { state, is_lent }: Account,
    dealing: Dealing,
    debt: Debt,
) -> TokenStream {
    let method = ident(match dealing {
        Dealing::Has => "has",
        Dealing::Owe => "owe",
        Dealing::Pay => "pay",
        Dealing::Take => "take",
    });
    let debt = ident(match debt {
        Debt::Notice => "NOTICE",
        Debt::Hooks => "HOOKS",
        Debt::Timers => "TIMERS",
        Debt::Child => "CHILD",
        Debt::End => "END",
        Debt::Spent => "SPENT",
        Debt::Entry => "ENTRY",
        Debt::Resumption => "RESUMPTION",
    });
    let (rt, slot) = (&p.rt, names::slot(p, p.layout.debts.slot(state, Owner::Debts(state))));
    let all = if is_lent { quote!(__debts) } else { quote!(self.debts) };
    quote!(#all[#slot].#method(#rt::Debts::#debt))
}

/// Whether there is any, here or in a child. It is empty if there can be none.
pub fn is_interrupted(p: &Printer<'_>) -> TokenStream {
    if p.layout.debts.len == 0 {
        return TokenStream::new();
    }
    let rt = &p.rt;
    joined(vec![quote!(#rt::Debts::any(&self.debts)), parent::any_child(p, "is_interrupted")], "||")
}
