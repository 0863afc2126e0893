//! A guard as logic over `is_in!`, questions about a child, and the parts that only Rust could evaluate.
//!
//! Cutting it up means that `seen` and `!seen` are one question, and cannot both be true.

use super::query::{Query, Sight};
use crate::wording::printable;
use fsm_chart::Chart;
use fsm_chart::chart::{StateId, unraw};
use fsm_chart::code::text;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{BinOp, Expr, ExprBinary, ExprLet, ExprLit, ExprUnary, Lit, UnOp};

/// A guard of more bytes is one question, since naming all its parts takes their square.
const LONGEST_CUT_UP: usize = 1000;

pub struct Guard {
    /// Its text, by which it is set.
    pub name: String,
    pub form: Form,
}

pub enum Form {
    Constant(bool),
    In(StateId),
    Child(Query),
    Not(Box<Guard>),
    And(Box<[Guard; 2]>),
    Or(Box<[Guard; 2]>),
    Let(Box<ExprLet>),
    /// Anything else, with its syntax if that was read.
    Opaque(Option<Box<Expr>>),
}

/// The text of some Rust, however it was spaced.
pub fn name_of(tokens: &TokenStream) -> String {
    printable(&text(tokens))
}

/// The state that an expression tests for, if it is `is_in!`.
pub fn state_tested(expression: &Expr, chart: &Chart) -> Option<StateId> {
    let Expr::Macro(call) = expression else { return None };
    let name = call.mac.parse_body().ok().filter(|_| call.mac.path.is_ident("is_in"))?;
    chart.state_named(&unraw(&name))
}

impl Guard {
    pub fn new(tokens: &TokenStream, sight: Sight<'_>) -> Self {
        let name = name_of(tokens);
        match (name.len() <= LONGEST_CUT_UP).then(|| syn::parse2(tokens.clone())) {
            Some(Ok(expression)) => Self::of(expression, sight),
            _ => Self { name, form: Form::Opaque(None) },
        }
    }

    fn of(expression: Expr, sight: Sight<'_>) -> Self {
        let name = name_of(&expression.to_token_stream());
        if let Some(query) = sight.query(&expression) {
            return Self { name, form: Form::Child(query) };
        }
        let sides = |it: ExprBinary| Box::new([it.left, it.right].map(|it| Self::of(*it, sight)));
        let form = match expression {
            Expr::Paren(inner) => return Self::of(*inner.expr, sight),
            Expr::Lit(ExprLit { lit: Lit::Bool(value), .. }) => Form::Constant(value.value),
            Expr::Unary(ExprUnary { op: UnOp::Not(_), expr, .. }) => {
                Form::Not(Box::new(Self::of(*expr, sight)))
            }
            Expr::Binary(both @ ExprBinary { op: BinOp::And(_), .. }) => Form::And(sides(both)),
            Expr::Binary(either @ ExprBinary { op: BinOp::Or(_), .. }) => Form::Or(sides(either)),
            Expr::Let(binding) => Form::Let(Box::new(binding)),
            other => state_tested(&other, sight.chart)
                .map_or(Form::Opaque(Some(Box::new(other))), Form::In),
        };
        Self { name, form }
    }

    /// Itself and all within it, left to right.
    pub fn parts(&self) -> Vec<&Self> {
        let inner: &[Self] = match &self.form {
            Form::Not(inner) => std::slice::from_ref(inner),
            Form::And(sides) | Form::Or(sides) => &sides[..],
            Form::Constant(_) | Form::In(_) | Form::Child(_) | Form::Let(_) | Form::Opaque(_) => {
                &[]
            }
        };
        [self].into_iter().chain(inner.iter().flat_map(Self::parts)).collect()
    }
}
