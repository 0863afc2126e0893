//! The user's code, with the names that it can see.

use super::Emitter;
use super::context::Context;
use crate::tokens::{adopt_braces, duration, nanoseconds};
use fsm_chart::chart::{Delay, Field, Param, Pattern, StateId, TransitionId, unraw};
use fsm_chart::code::Code;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

/// The variables that some patterns bind. Every alternative binds the same.
pub fn bound_by(patterns: &[Pattern]) -> Vec<Ident> {
    patterns.first().map(|it| it.scan.bindings.clone()).unwrap_or_default()
}

/// Where a piece of code stands.
#[derive(Clone)]
pub struct Scope {
    /// The state that it is written in.
    pub holder: StateId,
    /// The innermost state whose fields it sees, and how many of that state's.
    pub fields_of: (StateId, usize),
    /// Whether it sees fields as `&mut T`.
    pub is_mut: bool,
    /// Whether it runs between the first exit and the last entry of a step.
    pub is_mid_step: bool,
    /// Names that are bound already, which hide a field or parameter.
    pub bound: Vec<String>,
    /// The fields among those, which it has by value.
    pub owned: Vec<Ident>,
}

impl Scope {
    /// That of a guard.
    pub fn reading(holder: StateId) -> Self {
        Self {
            holder,
            fields_of: (holder, usize::MAX),
            is_mut: false,
            is_mid_step: false,
            bound: Vec::new(),
            owned: Vec::new(),
        }
    }

    pub fn writing(holder: StateId) -> Self {
        Self { is_mut: true, ..Self::reading(holder) }
    }

    pub fn mid_step(self) -> Self {
        Self { is_mid_step: true, ..self }
    }

    pub fn owning(self, fields: Vec<Ident>) -> Self {
        Self { owned: fields.clone(), ..self }.binding(fields)
    }

    pub fn binding(mut self, names: impl IntoIterator<Item = Ident>) -> Self {
        self.bound.extend(names.into_iter().map(|name| unraw(&name)));
        self
    }
}

impl Emitter<'_> {
    /// A block, as a statement.
    pub(super) fn block(&self, code: &Code, scope: &Scope) -> TokenStream {
        let names = self.names_for(code, scope);
        let block = self.contained_block(code, scope, adopt_braces(self.rewritten(code, scope)));
        if names.is_empty() { block } else { quote!({ #names #block }) }
    }

    /// An expression of some type. It needs parentheses to be an operand.
    pub(super) fn expression(&self, code: &Code, scope: &Scope, ty: &TokenStream) -> TokenStream {
        let names = self.names_for(code, scope);
        let value = self.contained_expression(code, scope, self.rewritten(code, scope), ty);
        if names.is_empty() { value } else { quote!({ #names (#value) }) }
    }

    pub(super) fn guard(&self, id: TransitionId) -> Option<TokenStream> {
        let guard = self.chart[id].guard.as_ref()?;
        Some(self.expression(guard, &self.guard_scope(id), &quote!(::core::primitive::bool)))
    }

    /// A guard, fit to follow `if`.
    pub(super) fn condition(&self, id: TransitionId) -> TokenStream {
        self.guard(id).map_or_else(|| quote!(true), |guard| quote!((#guard)))
    }

    pub(super) fn guard_scope(&self, id: TransitionId) -> Scope {
        Scope::reading(self.chart[id].source).binding(bound_by(self.chart[id].trigger.patterns()))
    }

    /// A duration in nanoseconds.
    pub(super) fn nanos(&self, delay: &Delay, scope: &Scope) -> TokenStream {
        match delay {
            Delay::Literal { nanos, .. } => nanoseconds(*nanos).into_token_stream(),
            Delay::Computed(code) => {
                let rt = &self.rt;
                let duration = duration();
                let value = self.expression(code, scope, &duration);
                quote!({ let __length: #duration = #value; #rt::nanos(__length) })
            }
        }
    }

    /// The fields in scope that some of this code mentions.
    pub(super) fn fields_used(
        &self,
        scope: &Scope,
        is_mentioned: impl Fn(&str) -> bool,
    ) -> Vec<(StateId, &Field)> {
        let (innermost, count) = scope.fields_of;
        let visible = self.chart.lineage(innermost).flat_map(move |state| {
            let count = if state == innermost { count } else { usize::MAX };
            self.chart[state].fields.iter().take(count).map(move |field| (state, field))
        });
        visible
            .filter(move |(_, field)| {
                let key = unraw(&field.name);
                is_mentioned(&key) && !scope.bound.contains(&key)
            })
            .collect()
    }

    /// The `let`s that bring into scope what the code mentions.
    pub(super) fn names_for(&self, code: &Code, scope: &Scope) -> TokenStream {
        let mut names = self.values_of_intrinsics(code, scope);
        for Context { param: Param { name, .. }, key, is_mut, passed_as, is_renamed, .. } in
            &self.context
        {
            let is_needed =
                if *is_renamed { code.mentions(key) } else { *is_mut && code.may_move(key) };
            if is_needed && !scope.bound.contains(key) {
                let reborrow = is_mut.then(|| quote!(&mut *));
                names.extend(quote!(let #name = #reborrow #passed_as; let _ = &#name;));
            }
        }
        for (state, field) in self.fields_used(scope, |key| code.mentions(key)) {
            let rt = &self.rt;
            let name = &field.name;
            let place = self.field_place(state, field);
            let borrow = if scope.is_mut { quote!(as_mut) } else { quote!(as_ref) };
            names.extend(quote!(let #name = #rt::live(self.#place.#borrow()); let _ = &#name;));
        }
        names
    }
}
