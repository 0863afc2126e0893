//! Conditions: where that of an `if` ends, and how a chain of `&&` and `let` comes apart.

use super::expr::{Infix, Part, Walk};
use super::token::{Token, is_symbol};
use std::ops::Range;

/// One clause of a chain, by the places of its tokens.
pub(crate) struct Link {
    /// What stands between `let` and `=`.
    pub pattern: Option<Range<usize>>,
    pub value: Range<usize>,
}

/// Why a condition that has a `let` is no chain, with the place of the token to blame.
pub(crate) enum Flaw {
    Or(usize),
    /// A `let` that is the operand of something else.
    Buried(usize),
    /// A `let` without its pattern, its `=` or its value.
    Unfinished(usize),
}

/// The clauses of a whole condition, or none if it has no `let` of its own. Neighbours that bind
/// nothing stay one clause.
pub(crate) fn links(tokens: &[Token]) -> Result<Vec<Link>, Flaw> {
    let mut walk = Walk::new(tokens, 0);
    let (mut links, mut or) = (Vec::<Link>::new(), None);
    let mut open = Link { pattern: None, value: 0..0 };
    loop {
        let (start, is_own) = (walk.at, walk.is_outside_heads());
        match walk.step().map(|part| (part, is_own)) {
            Some((Part::Let, true)) if start != open.value.start || open.pattern.is_some() => {
                return Err(Flaw::Buried(start));
            }
            Some((Part::Let, true))
                if walk.at < start + 3 || !is_symbol(tokens, walk.at - 1, '=') =>
            {
                return Err(Flaw::Unfinished(start));
            }
            Some((Part::Let, true)) => {
                open = Link { pattern: Some(start + 1..walk.at - 1), value: walk.at..walk.at };
            }
            Some((Part::Infix(Infix::Or), true)) => or = or.or(Some(start)),
            end @ (Some((Part::Infix(Infix::And), true)) | None) => {
                open.value.end = start;
                match (links.last_mut(), &open.pattern) {
                    (_, Some(pattern)) if open.value.is_empty() => {
                        return Err(Flaw::Unfinished(pattern.start - 1));
                    }
                    (Some(Link { pattern: None, value }), None) => value.end = start,
                    _ => links.push(open),
                }
                if end.is_none() {
                    break;
                }
                open = Link { pattern: None, value: walk.at..walk.at };
            }
            Some(_) => {}
        }
    }
    match or {
        _ if links.iter().all(|link| link.pattern.is_none()) => Ok(Vec::new()),
        Some(or) => Err(Flaw::Or(or)),
        None => Ok(links),
    }
}

/// The place of the braces that belong to the `if` or `match` that the tokens start with.
pub(crate) fn body_of_head(tokens: &[Token]) -> Option<usize> {
    let mut walk = Walk::new(tokens, 0);
    loop {
        if matches!(walk.step()?, Part::Body(_)) && walk.is_outside_heads() {
            return Some(walk.at - 1);
        }
    }
}
