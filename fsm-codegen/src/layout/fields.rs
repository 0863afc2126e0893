//! What can be told of a field without knowing its type.

use fsm_chart::Chart;
use fsm_chart::chart::{Field, StateId};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

const PRIMITIVES: [&str; 16] = [
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32",
    "u64", "u128", "usize",
];

/// A field, by its state and its place there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FieldId(pub StateId, pub usize);

impl FieldId {
    pub fn get(self, chart: &Chart) -> &Field {
        &chart[self.0].fields[self.1]
    }

    pub fn all_of(chart: &Chart, state: StateId) -> Vec<Self> {
        (0..chart[state].fields.len()).map(|at| Self(state, at)).collect()
    }

    /// The one that holds a state's child.
    pub fn of_child(chart: &Chart, state: StateId) -> Self {
        Self(state, chart[state].fields.len().saturating_sub(1))
    }

    /// Those of a state that a target's arguments fill.
    pub fn parameters_of(chart: &Chart, state: StateId) -> Vec<Self> {
        let mut fields = Self::all_of(chart, state);
        fields.retain(|field| field.get(chart).default.is_none());
        fields
    }
}

/// Whether its type is plainly `Copy`. Such a field is never missing, as a block gets a copy of it.
pub fn is_plain_copy(field: &Field) -> bool {
    is_copy_type(field.ty.clone())
}

/// Primitives and shared references, and tuples and arrays of them.
pub fn is_copy_type(ty: TokenStream) -> bool {
    is_copy(&Vec::from_iter(ty))
}

fn is_copy(ty: &[TokenTree]) -> bool {
    let is =
        |tree: &TokenTree, symbol| matches!(tree, TokenTree::Punct(it) if it.as_char() == symbol);
    match ty {
        [] => true,
        [TokenTree::Ident(name)] => PRIMITIVES.contains(&name.to_string().as_str()),
        [TokenTree::Group(group)] => {
            let inside = Vec::from_iter(group.stream());
            match group.delimiter() {
                Delimiter::Parenthesis => inside.split(|tree| is(tree, ',')).all(is_copy),
                Delimiter::Bracket => inside.split(|tree| is(tree, ';')).take(1).all(is_copy),
                Delimiter::None => is_copy(&inside),
                Delimiter::Brace => false,
            }
        }
        [and, rest @ ..] => {
            let is_mut = |tree: &TokenTree| matches!(tree, TokenTree::Ident(it) if it == "mut");
            is(and, '&') && !rest.iter().take(3).any(is_mut)
        }
    }
}
