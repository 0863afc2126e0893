//! The context: parameters that every function with user code takes.

use super::printer::Printer;
use super::tokens::{commas, concat, flatten, ident, is_punct, located_at};
use crate::layout::is_copy_type;
use crate::program::Access;
use fsm_chart::Chart;
use fsm_chart::chart::{Param, TransitionId, unraw};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

/// A context parameter.
#[derive(Clone)]
pub struct Context<'a> {
    pub param: &'a Param,
    pub key: String,
    pub is_mut: bool,
    /// Whether it is written as a reference or a primitive type.
    pub is_plain: bool,
    /// Its type in a private function, to which a `&'a mut T` is lent for that call alone.
    lent_type: TokenStream,
    /// Its name there: the user's, unless some pattern or hook binds that name too.
    pub passed_as: Ident,
    pub is_renamed: bool,
}

/// Where the context is named.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Public,
    Private,
}

impl<'a> Context<'a> {
    pub fn all(chart: &'a Chart) -> Vec<Self> {
        let mut bound = Vec::new();
        for transition in &chart.transitions {
            let of_pattern = transition.trigger.facts().into_iter().flat_map(|it| &it.bindings);
            bound.extend(of_pattern.chain(&transition.bindings).map(|it| unraw(&it.name)));
        }
        for state in &chart.states {
            state.frame_hooks.iter().for_each(|hook| bound.extend(hook.dt.iter().map(unraw)));
        }
        chart.context.iter().map(|param| Self::new(param, &bound)).collect()
    }

    fn new(param: &'a Param, bound: &[String]) -> Self {
        let (key, referent) = (unraw(&param.name), param.referent());
        let is_renamed = bound.contains(&key);
        let passed_as =
            if is_renamed { ident(&format!("__context_{key}")) } else { param.name.clone() };
        let is_mut = matches!(referent, Some((true, _)));
        let is_plain = referent.is_some() || is_copy_type(param.ty.clone());
        let has_named_lifetime =
            flatten(param.ty.clone()).get(1).is_some_and(|it| is_punct(it, '\''));
        let lent_type = match referent {
            Some((true, referent)) if has_named_lifetime => quote!(&mut #referent),
            _ => param.ty.clone(),
        };
        Self { param, key, is_mut, is_plain, lent_type, passed_as, is_renamed }
    }

    /// Whether a transition's bindings may borrow from it. All that transition's code then has it as one
    /// variable, as borrowing it anew would end their loan.
    pub fn is_shared_with_bindings(&self, chart: &Chart, head: TransitionId) -> bool {
        !self.is_renamed && chart[head].first_stage().iter().any(|code| code.mentions(&self.key))
    }

    pub fn name(&self, side: Side) -> &Ident {
        if side == Side::Public { &self.param.name } else { &self.passed_as }
    }
}

/// The parameters that a function takes.
pub fn of<'a>(p: &Printer<'a>, access: &Access) -> Vec<Context<'a>> {
    let taken = p.context.iter().enumerate().filter(|(at, _)| !access.omitted_context.contains(at));
    taken.map(|(_, it)| it.clone()).collect()
}

pub fn params(context: &[Context<'_>], side: Side) -> TokenStream {
    let mut params = Vec::new();
    for it in context {
        let (name, ty) =
            (it.name(side), if side == Side::Public { &it.param.ty } else { &it.lent_type });
        params.push(quote!(#name: #ty));
    }
    commas(params)
}

pub fn arguments(context: &[Context<'_>], side: Side) -> TokenStream {
    commas(context.iter().map(|it| it.name(side).to_token_stream()).collect())
}

/// Keeps unused parameters from warning. An `allow` would be an error under the user's `forbid`.
pub fn mention(names: Vec<&Ident>) -> TokenStream {
    if names.is_empty() {
        return TokenStream::new();
    }
    let borrows = super::tokens::tuple(names.into_iter().map(|name| quote!(&#name)).collect());
    quote!(let _ = #borrows;)
}

/// Requires references or `Copy` values. It fails in every function alike, which leaves one error
/// instead of many about moves.
pub fn check_passable(p: &Printer<'_>, context: &[Context<'_>], side: Side) -> Option<TokenStream> {
    let (rt, mut checks) = (&p.rt, Vec::new());
    for it in context.iter().filter(|it| !it.is_plain) {
        let (name, call) =
            (it.name(side), located_at(quote!(.check_passable()), it.param.name.span()));
        checks.push(quote!(#rt::Parameter(&#name) #call;));
    }
    let checks = Some(concat(checks)).filter(|checks| !checks.is_empty())?;
    Some(quote!({ use #rt::ByValue as _; #checks }))
}
