//! A value or a pattern as text: what a `match` looks at, one of its arms, or an error.

use super::guard::name_of;
use super::payload::{self, Verdict};
use crate::error::{Error, Result};
use proc_macro2::TokenStream;
use std::fmt;
use std::rc::Rc;
use syn::Pat;
use syn::parse::Parser;

/// A value is read as a pattern too, in which a variable stands for what is not known.
#[derive(Clone)]
pub struct Term {
    pub text: String,
    pub pattern: Rc<Pat>,
}

impl Term {
    /// A pattern of the machine's. One that cannot be read decides nothing.
    pub fn written(tokens: &TokenStream) -> Self {
        let pattern = Pat::parse_multi_with_leading_vert.parse2(tokens.clone());
        let pattern = pattern.unwrap_or_else(|_| Pat::Verbatim(tokens.clone()));
        Self { text: name_of(tokens), pattern: Rc::new(pattern) }
    }

    /// A value from the user.
    pub fn typed(text: &str) -> Result<Self> {
        let term = text.parse().ok().map(|tokens| Self::written(&tokens));
        term.filter(|term| !matches!(*term.pattern, Pat::Verbatim(_))).ok_or_else(|| {
            Error::new(format!("cannot make out the value `{text}`"))
                .help(r#"write it like a pattern: `Timeout`, `Move::Jab`, `Some(3)` or `"text"`"#)
        })
    }

    /// Whether this pattern takes a value. A value that is written as the pattern is, it always takes.
    pub fn takes(&self, value: &Self) -> Verdict {
        if self.text == value.text {
            return Some(true);
        }
        payload::compare(&self.pattern, Some(&value.pattern))
    }
}

impl fmt::Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
