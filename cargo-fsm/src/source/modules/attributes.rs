//! What `#[cfg]`, `#[path]` and `#[cfg_attr]` say of an item.

use crate::source::tokens::{is_symbol, is_word};
use fsm_chart::cfg::Predicate;
use proc_macro2::{TokenStream, TokenTree};

#[derive(Default)]
pub struct Attributes {
    /// The item is compiled if all of these hold.
    pub conditions: Vec<Predicate>,
    /// In written order. The first whose conditions hold is the one that counts.
    pub paths: Vec<PathAttribute>,
}

pub struct PathAttribute {
    /// `None` if it is not a literal.
    pub path: Option<String>,
    /// Those of the `cfg_attr`s round it.
    pub conditions: Vec<Predicate>,
}

impl Attributes {
    /// Adds what stands between the brackets of one attribute.
    pub fn add(&mut self, attribute: TokenStream) {
        self.add_under(&Vec::from_iter(attribute), &[]);
    }

    /// Adds the `#![..]` at the start of a file or a module's body.
    pub fn add_inner(&mut self, mut body: &[TokenTree]) {
        while let [hash, bang, TokenTree::Group(attribute), rest @ ..] = body
            && is_symbol(hash, '#')
            && is_symbol(bang, '!')
        {
            self.add(attribute.stream());
            body = rest;
        }
    }

    fn add_under(&mut self, attribute: &[TokenTree], outer: &[Predicate]) {
        match attribute {
            [name, equals, value @ ..] if is_word(name, "path") && is_symbol(equals, '=') => {
                self.paths.push(PathAttribute { path: string(value), conditions: outer.to_vec() });
            }
            [name, TokenTree::Group(input)] if is_word(name, "cfg") => {
                let is_idle = Predicate::Not(Box::new(Predicate::All(outer.to_vec())));
                let condition = Predicate::parse(input.stream());
                self.conditions.extend(condition.map(|it| Predicate::Any(vec![is_idle, it])));
            }
            [name, TokenTree::Group(input)] if is_word(name, "cfg_attr") => {
                let input = Vec::from_iter(input.stream());
                let mut parts = input.split(|tree| is_symbol(tree, ','));
                let condition = parts.next().unwrap_or_default().iter().cloned().collect();
                let conditions = outer.iter().cloned().chain(Predicate::parse(condition));
                let conditions: Vec<_> = conditions.collect();
                parts.for_each(|part| self.add_under(part, &conditions));
            }
            _ => {}
        }
    }
}

/// The value of a string literal.
pub fn string(tokens: &[TokenTree]) -> Option<String> {
    let literal: syn::LitStr = syn::parse2(tokens.iter().cloned().collect()).ok()?;
    Some(literal.value())
}
