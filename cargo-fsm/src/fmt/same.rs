//! Whether two texts have the same tokens and the same comments.
//!
//! Only the punctuation that rustfmt adds and removes with the length of a line may differ: a comma
//! that ends a list, braces round the one expression of an arm or a closure, and the `;` after a
//! block's last `return`, `break` or `continue`.

use super::lexed::Lexed;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

#[derive(PartialEq)]
enum Atom {
    /// An identifier or a literal, as written.
    Word(String),
    Symbol(char),
    Group(Delimiter, Vec<Atom>),
}

use Atom::{Group, Symbol, Word};

pub fn is_same(one: &str, other: &str) -> bool {
    one == other || essence(one).is_some_and(|it| Some(it) == essence(other))
}

/// The tokens, doc comments among them, and the lines of each comment.
fn essence(text: &str) -> Option<(Vec<Atom>, Vec<Vec<&str>>)> {
    let stream: TokenStream = text.parse().ok()?;
    let comments = Lexed::of(text, stream.clone()).comments.into_iter();
    let comments = comments.map(|range| text[range].lines().map(str::trim).collect());
    Some((atoms(stream), comments.collect()))
}

fn atoms(stream: TokenStream) -> Vec<Atom> {
    let mut list = Vec::new();
    let (mut has_arms, mut follows_braces) = (false, false);
    for tree in stream {
        let ends_arm = std::mem::take(&mut follows_braces)
            && has_arms
            && matches!(list.last(), Some(Group(Delimiter::Brace, _) | Symbol(',')));
        match tree {
            // After braces an arm needs no comma.
            TokenTree::Punct(punct) if punct.as_char() == ',' && ends_arm => {}
            TokenTree::Punct(punct) => {
                if punct.as_char() == '>' {
                    drop_trailing_comma(&mut list);
                }
                list.push(Symbol(punct.as_char()));
                has_arms |= ends_in_arrow(&list);
            }
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                let mut inside = atoms(group.stream());
                drop_last_separator(&mut inside);
                push_braces(&mut list, inside);
                follows_braces = true;
            }
            TokenTree::Group(group) => {
                let mut inside = atoms(group.stream());
                if group.delimiter() != Delimiter::Parenthesis || !is_tuple_of_one(&list, &inside) {
                    drop_trailing_comma(&mut inside);
                }
                list.push(Group(group.delimiter(), inside));
            }
            word => list.push(Word(word.to_string())),
        }
    }
    list
}

fn ends_in_arrow(list: &[Atom]) -> bool {
    matches!(list, [.., Symbol('='), Symbol('>')])
}

fn push_braces(list: &mut Vec<Atom>, inside: Vec<Atom>) {
    let (is_arm, is_closure) = (ends_in_arrow(list), list.last() == Some(&Symbol('|')));
    if !(is_arm || is_closure) || inside.is_empty() || inside.contains(&Symbol(';')) {
        if ends_in_where_clause(list) {
            drop_trailing_comma(list);
        }
        return list.push(Group(Delimiter::Brace, inside));
    }
    let needs_comma = is_arm && !matches!(inside.last(), Some(Group(Delimiter::Brace, _)));
    list.extend(inside);
    list.extend(needs_comma.then_some(Symbol(',')));
}

/// A comma that follows no element is a mistake, and stays.
fn drop_trailing_comma(list: &mut Vec<Atom>) {
    if matches!(&list[..], [.., element, Symbol(',')] if *element != Symbol(',')) {
        list.pop();
    }
}

fn drop_last_separator(inside: &mut Vec<Atom>) {
    let Some((last, rest)) = inside.split_last() else { return };
    let statement = rest.rsplit(|it| *it == Symbol(';')).next().unwrap_or_default();
    let jumps = statement.iter().any(|it| is_word(it, &["return", "break", "continue"]));
    if *last == Symbol(';') && jumps {
        inside.pop();
    } else {
        drop_trailing_comma(inside);
    }
}

/// Whether parentheses call nothing and hold one comma, which then makes a tuple.
fn is_tuple_of_one(before: &[Atom], inside: &[Atom]) -> bool {
    let is_call = match before {
        [.., Symbol('=' | '-'), Symbol('>')] => false,
        [.., Symbol(symbol)] => matches!(symbol, '>' | '!' | '?'),
        [.., last] => !is_word(last, &["let", "mut", "return", "break", "in", "if", "match"]),
        [] => false,
    };
    !is_call && inside.iter().filter(|it| **it == Symbol(',')).count() == 1
}

fn ends_in_where_clause(list: &[Atom]) -> bool {
    let is_boundary = |it: &&Atom| matches!(it, Symbol(';') | Group(Delimiter::Brace, _));
    list.iter().rev().take_while(|it| !is_boundary(it)).any(|it| is_word(it, &["where"]))
}

fn is_word(atom: &Atom, words: &[&str]) -> bool {
    matches!(atom, Word(word) if words.contains(&word.as_str()))
}

#[cfg(test)]
mod tests {
    use super::is_same;

    #[test]
    fn optional_punctuation_may_differ() {
        for (one, other) in [
            ("f(a, b)", "f(\n a,\n b,\n)"),
            ("f(a)", "f(a,)"),
            ("A<B>", "A<B,>"),
            ("fn f() where A: B {}", "fn f() where A: B, {}"),
            ("{ A => b, C => return d }", "{ A => { b } C => { return d; } }"),
            ("f(|x| x)", "f(|x| { x })"),
            ("/* a\n b */ c", "/* a\n     b */\nc"),
        ] {
            assert!(is_same(one, other), "{one}");
        }
    }

    #[test]
    fn nothing_else_may() {
        for (one, other) in [
            ("x = (a)", "x = (a,)"),
            ("{ A => (a) }", "{ A => (a,) }"),
            ("f(a, b)", "f(a b)"),
            ("f(a, b)", "f(b, a)"),
            ("f(a, b)", "f(a, , b)"),
            ("f()", "f(,)"),
            ("f(S {}, b)", "f(S {} b)"),
            ("{ A => {}, B => c }", "{ A => {}, , B => c }"),
            ("f((a))", "f(a)"),
            ("{ a }", "{ a; }"),
            ("{ A => { a; } }", "{ A => a }"),
            ("\"a\n b\"", "\"a\n  b\""),
            ("a // b", "a"),
            ("a // b\n c", "a // b c"),
            ("/// a\n b c", "b /// a\n c"),
        ] {
            assert!(!is_same(one, other), "{one}");
        }
    }
}
