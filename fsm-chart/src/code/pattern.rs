//! What the tokens of a pattern tell, without its type.

use super::token::{Kind, Token, is_colon, is_pair, is_symbol, kind};
use proc_macro2::{Group, Ident, TokenStream, TokenTree};

/// A variable that a pattern declares.
#[derive(Clone)]
pub struct Binding {
    /// The user's token.
    pub name: Ident,
    /// Whether it is written `mut name`.
    pub is_mut: bool,
}

/// What one scan of a pattern shows.
#[derive(Clone)]
pub struct PatternFacts {
    /// Its variables, each once. A name with a capital is taken for a constant or a variant.
    pub bindings: Vec<Binding>,
    /// Whether it could bind anything, whatever the case of its names.
    pub may_bind: bool,
    /// Whether it has `ref mut`.
    pub borrows_mutably: bool,
    /// Whether it has a `|`, at any depth.
    pub has_alternatives: bool,
    /// Whether it surely matches every payload. `Point { x, y }` may name a struct or one variant of
    /// an enum, so it counts as refutable.
    pub is_irrefutable: bool,
}

/// The facts of a pattern with no payload.
impl Default for PatternFacts {
    fn default() -> Self {
        Self {
            bindings: Vec::new(),
            may_bind: false,
            borrows_mutably: false,
            has_alternatives: false,
            is_irrefutable: true,
        }
    }
}

impl PatternFacts {
    /// Scans the parentheses or braces that follow a variant's name.
    pub fn new(payload: &Group) -> Self {
        let payload = token(payload.clone().into());
        let mut facts = Self { is_irrefutable: fields_match_anything(&payload), ..Self::default() };
        facts.scan(&payload.inside);
        facts
    }

    /// Scans a whole pattern.
    pub fn of_pattern(pattern: TokenStream) -> Self {
        let mut tokens = Vec::new();
        fetch(pattern, &mut tokens);
        let mut facts = Self { is_irrefutable: matches_anything(&tokens), ..Self::default() };
        facts.scan(&tokens);
        facts
    }

    fn scan(&mut self, tokens: &[Token]) {
        for (at, token) in tokens.iter().enumerate() {
            match (token.kind, &token.tree) {
                (Kind::Symbol('|'), _) => self.has_alternatives = true,
                (Kind::Ref, _) => self.borrows_mutably |= matches!(kind(tokens, at + 1), Kind::Mut),
                (Kind::Name, TokenTree::Ident(name)) if stands_alone(tokens, at) => {
                    self.may_bind |= token.word != "None";
                    if !token.is_capitalized() && self.bindings.iter().all(|it| it.name != *name) {
                        let back = |steps| kind(tokens, at.wrapping_sub(steps));
                        let is_mut = matches!(back(1), Kind::Mut)
                            && !matches!(back(2), Kind::Ref | Kind::Symbol('&'));
                        self.bindings.push(Binding { name: name.clone(), is_mut });
                    }
                }
                _ => self.scan(&token.inside),
            }
        }
    }
}

/// A token with all that it holds, in which the fragments of a user's macro are opened.
fn token(tree: TokenTree) -> Token {
    let mut token = Token::new(tree);
    if let TokenTree::Group(group) = &token.tree {
        fetch(group.stream(), &mut token.inside);
    }
    token
}

fn fetch(stream: TokenStream, tokens: &mut Vec<Token>) {
    for tree in stream {
        let mut token = token(tree);
        match token.kind {
            Kind::Fragment => tokens.append(&mut token.inside),
            _ => tokens.push(token),
        }
    }
}

/// Whether a name is no field's label, and no part of a path, a struct or a macro.
pub(super) fn stands_alone(tokens: &[Token], at: usize) -> bool {
    let next = kind(tokens, at + 1);
    let ends_path = at > 1 && is_pair(tokens, at - 2, ':', ':');
    !(ends_path || next.is_delimited() || matches!(next, Kind::Symbol(':' | '!')))
}

fn fields_match_anything(group: &Token) -> bool {
    let mut fields = group.inside.split(|token| matches!(token.kind, Kind::Symbol(',')));
    fields.all(|field| {
        let has_label = matches!(group.kind, Kind::Braces) && is_colon(field, 1);
        field.is_empty() || matches_anything(if has_label { &field[2..] } else { field })
    })
}

fn matches_anything(pattern: &[Token]) -> bool {
    let mut at = 0;
    loop {
        at += match kind(pattern, at) {
            Kind::Ref | Kind::Mut | Kind::Symbol('&') => 1,
            Kind::Name if is_symbol(pattern, at + 1, '@') => 2,
            _ => break,
        };
    }
    match &pattern[at..] {
        [only] => match only.kind {
            Kind::Underscore => true,
            Kind::Name => is_surely_variable(only.name()),
            Kind::Parentheses => fields_match_anything(only),
            Kind::Brackets => is_only_rest(&only.inside),
            _ => false,
        },
        rest => rest.len() == 2 && is_pair(rest, 0, '.', '.'),
    }
}

/// Whether a slice's pattern is `..` or `name @ ..` and nothing else.
fn is_only_rest(slice: &[Token]) -> bool {
    let length = slice.len() - usize::from(is_symbol(slice, slice.len().wrapping_sub(1), ','));
    length >= 2 && is_pair(slice, length - 2, '.', '.') && matches_anything(&slice[..length])
}

/// A name in a script without capitals could as well be a constant.
fn is_surely_variable(name: &str) -> bool {
    name.chars().find(|letter| letter.is_alphabetic()).is_none_or(char::is_lowercase)
}
