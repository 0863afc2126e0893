//! The variables whose values a typed payload or error gives, and what follows from them.

use super::event::Event;
use super::guard::state_tested;
use super::payload::{self, Verdict};
use super::term::Term;
use fsm_chart::Chart;
use fsm_chart::chart::{Binding, Clause, PatternFacts, unraw};
use fsm_chart::interpret::Interpreter;
use quote::{ToTokens, quote};
use std::cmp::Ordering;
use std::collections::HashMap;
use std::rc::Rc;
use syn::{BinOp, Expr, ExprBinary, ExprUnary, Pat, UnOp, parse_quote};

/// The known values, by the variable's name.
pub type Variables = HashMap<String, Rc<Pat>>;

/// What is known at one point of a transition.
#[derive(Clone)]
pub struct Scope<'a> {
    pub chart: &'a Chart,
    pub machine: &'a Interpreter<'a, Event>,
    pub variables: Variables,
}

/// What a pattern's variables stand for. One that is `mut` may change, so it is left out.
pub fn variables(pattern: &Pat, value: Option<&Pat>) -> Variables {
    let Some(value) = value.map(payload::bare) else { return Variables::new() };
    match payload::bare(pattern) {
        Pat::Ident(name) => {
            let inner = name.subpat.as_ref().map(|(_, inner)| variables(inner, Some(value)));
            let is_fixed = name.mutability.is_none() && payload::name_of(pattern).is_none();
            let whole =
                is_fixed.then(|| (unraw(&name.ident), Term::written(&quote!(#value)).pattern));
            inner.into_iter().flatten().chain(whole).collect()
        }
        Pat::Or(or) => {
            let verdicts = or.cases.iter().map(|case| (case, payload::compare(case, Some(value))));
            match verdicts.into_iter().find(|&(_, fits)| fits != Some(false)) {
                Some((case, Some(true))) => variables(case, Some(value)),
                _ => Variables::new(),
            }
        }
        whole => {
            let parts = payload::parts(whole, Some(value)).into_iter();
            parts.flat_map(|(part, given)| variables(part, given)).collect()
        }
    }
}

impl Scope<'_> {
    /// Adds a pattern's variables, which hide those of the same name even if they are not known.
    pub fn bind(&mut self, pattern: &Pat, value: Option<&Pat>) {
        self.hide(&PatternFacts::of_pattern(pattern.to_token_stream()).bindings);
        self.variables.extend(variables(pattern, value));
    }

    /// Adds the variables of a condition that has held.
    pub fn bind_all(&mut self, clauses: &[Clause]) {
        for Clause { pattern, value } in clauses {
            let Some(pattern) = pattern else { continue };
            let value = syn::parse2(value.tokens.clone()).ok().and_then(|it| self.value(&it));
            self.bind(&Term::written(&pattern.tokens).pattern, value.as_deref());
        }
    }

    pub fn hide(&mut self, bindings: &[Binding]) {
        for binding in bindings {
            self.variables.remove(&unraw(&binding.name));
        }
    }

    /// As much of an expression's value as is known.
    pub fn value(&self, expression: &Expr) -> Option<Rc<Pat>> {
        let as_written = || Term::written(&expression.to_token_stream()).pattern;
        let truth = |truth: bool| Rc::new(parse_quote!(#truth));
        match expression {
            Expr::Paren(inner) => self.value(&inner.expr),
            Expr::Reference(inner) => self.value(&inner.expr),
            Expr::Unary(ExprUnary { op: UnOp::Deref(_), expr, .. }) => self.value(expr),
            Expr::Unary(ExprUnary { op: UnOp::Not(_), expr, .. }) => {
                Some(truth(!self.truth(expr)?))
            }
            Expr::Lit(_) | Expr::Unary(_) => Some(as_written()),
            Expr::Path(path) => {
                let variable = path.path.get_ident().and_then(|it| self.variables.get(&unraw(it)));
                Some(variable.cloned().unwrap_or_else(as_written))
            }
            Expr::Tuple(tuple) => {
                let parts = tuple.elems.iter().map(|part| self.value(part));
                let parts = parts.map(|part| part.map_or_else(|| quote!(_), |it| quote!(#it)));
                Some(Term::written(&quote!((#(#parts,)*))).pattern)
            }
            Expr::Macro(_) => {
                Some(truth(self.machine.is_in(state_tested(expression, self.chart)?)))
            }
            Expr::Binary(binary) => self.comparison(binary).map(truth),
            _ => None,
        }
    }

    pub fn truth(&self, expression: &Expr) -> Verdict {
        payload::compare(&parse_quote!(true), Some(&*self.value(expression)?))
    }

    fn comparison(&self, ExprBinary { left, op, right, .. }: &ExprBinary) -> Verdict {
        let (left, right) = (self.value(left)?, self.value(right)?);
        let accepts = match op {
            BinOp::Eq(_) => return payload::are_equal(&left, &right),
            BinOp::Ne(_) => return payload::are_equal(&left, &right).map(|equal| !equal),
            BinOp::Lt(_) => Ordering::is_lt,
            BinOp::Le(_) => Ordering::is_le,
            BinOp::Gt(_) => Ordering::is_gt,
            BinOp::Ge(_) => Ordering::is_ge,
            _ => return None,
        };
        payload::order(payload::literal_of(&left)?, payload::literal_of(&right)?).map(accepts)
    }
}
