//! Whether a payload fits a pattern, as far as literals and names can tell.
//!
//! A typed payload is read as a pattern too, in which a variable stands for what is not known.

use proc_macro2::Group;
use quote::{ToTokens, quote};
use std::cmp::Ordering;
use syn::parse::Parser;
use syn::{Expr, ExprLit, ExprUnary, Lit, Pat, PatRange, Path, RangeLimits, UnOp};

/// The answer, or `None` if it takes Rust to find it.
pub type Verdict = Option<bool>;

pub fn fits(pattern: &Group, payload: Option<&Group>) -> Verdict {
    let pattern = read(pattern)?;
    let payload = payload.and_then(read);
    compare_parts(&pattern, payload.as_ref())
}

/// A payload or its pattern, as that of some variant.
pub fn read(group: &Group) -> Option<Pat> {
    Pat::parse_single.parse2(quote!(Event #group)).ok()
}

/// Whether a value says nothing, as a variable does.
pub fn is_unknown(value: &Pat) -> bool {
    matches!(bare(value), Pat::Wild(_) | Pat::Ident(_)) && name_of(bare(value)).is_none()
}

/// Two values are equal only if neither has a part that is unknown.
pub fn are_equal(a: &Pat, b: &Pat) -> Verdict {
    if is_unknown(a) || is_unknown(b) {
        return None;
    }
    let is_equal = compare(a, Some(b))?;
    let parts = parts(bare(a), Some(bare(b))).into_iter();
    if is_equal { all(parts.map(|(a, b)| are_equal(a, b?))) } else { Some(false) }
}

pub fn compare(pattern: &Pat, value: Option<&Pat>) -> Verdict {
    let value = value.map(bare);
    match bare(pattern) {
        Pat::Wild(_) | Pat::Rest(_) => Some(true),
        Pat::Ident(binding) if name_of(bare(pattern)).is_none() => {
            binding.subpat.as_ref().map_or(Some(true), |(_, inner)| compare(inner, value))
        }
        Pat::Or(or) => {
            let misses = or.cases.iter().map(|case| compare(case, value).map(|fits| !fits));
            all(misses).map(|all_miss| !all_miss)
        }
        Pat::Lit(literal) => Some(order(&literal.lit, literal_of(value?)?)?.is_eq()),
        Pat::Range(range) => is_within(range, literal_of(value?)?),
        tuple @ Pat::Tuple(_) => compare_parts(tuple, value),
        named => {
            let names = [name_of(named)?, name_of(value?)?];
            if names[0] == names[1] {
                return compare_parts(named, value);
            }
            // Two variants differ, but a constant might equal anything.
            let is_constant = |name: &String| name.len() > 2 && !name.contains(char::is_lowercase);
            (!names.iter().any(is_constant)).then_some(false)
        }
    }
}

/// Compares what stands in the brackets of both.
fn compare_parts(pattern: &Pat, value: Option<&Pat>) -> Verdict {
    all(parts(pattern, value).into_iter().map(|(part, given)| compare(part, given)))
}

/// What stands in a pattern's brackets, each with the same part of the value if that is given.
pub fn parts<'a>(pattern: &'a Pat, value: Option<&'a Pat>) -> Vec<(&'a Pat, Option<&'a Pat>)> {
    if let Pat::Struct(pattern) = pattern {
        let fields = pattern.fields.iter().map(|field| {
            let given = match value {
                Some(Pat::Struct(value)) => {
                    value.fields.iter().find(|it| it.member == field.member)
                }
                _ => None,
            };
            (&*field.pat, given.map(|it| &*it.pat))
        });
        return fields.collect();
    }
    let parts = elements(pattern);
    let given = value.map(elements).unwrap_or_default();
    let rest = parts.iter().position(|part| matches!(part, Pat::Rest(_))).unwrap_or(parts.len());
    let pairs = parts.iter().enumerate().map(|(at, &part)| {
        let place = if at > rest { (given.len() + at).checked_sub(parts.len()) } else { Some(at) };
        (part, place.and_then(|place| given.get(place).copied()))
    });
    pairs.collect()
}

fn all(verdicts: impl Iterator<Item = Verdict>) -> Verdict {
    let verdicts: Vec<_> = verdicts.collect();
    if verdicts.contains(&Some(false)) {
        Some(false)
    } else {
        (!verdicts.contains(&None)).then_some(true)
    }
}

pub fn bare(pattern: &Pat) -> &Pat {
    match pattern {
        Pat::Paren(inner) => bare(&inner.pat),
        Pat::Reference(inner) => bare(&inner.pat),
        _ => pattern,
    }
}

fn elements(pattern: &Pat) -> Vec<&Pat> {
    match pattern {
        Pat::Tuple(tuple) => tuple.elems.iter().collect(),
        Pat::TupleStruct(tuple) => tuple.elems.iter().collect(),
        _ => Vec::new(),
    }
}

/// The variant, struct or constant that it names, without its path. A function's name is none of them.
pub fn name_of(pattern: &Pat) -> Option<String> {
    let last = |path: &Path| {
        let name = path.segments.last()?.ident.to_string();
        (!name.starts_with(char::is_lowercase)).then_some(name)
    };
    match pattern {
        Pat::Ident(name) => {
            Some(name.ident.to_string()).filter(|it| it.starts_with(char::is_uppercase))
        }
        Pat::Path(it) => last(&it.path),
        Pat::Struct(it) => last(&it.path),
        Pat::TupleStruct(it) => last(&it.path),
        _ => None,
    }
}

pub fn literal_of(pattern: &Pat) -> Option<&Lit> {
    match pattern {
        Pat::Lit(literal) => Some(&literal.lit),
        _ => None,
    }
}

fn is_within(range: &PatRange, value: &Lit) -> Verdict {
    let side = |bound: &Option<Box<Expr>>, accepts: fn(Ordering) -> bool| match bound.as_deref() {
        None => Some(true),
        Some(Expr::Lit(ExprLit { lit, .. })) => order(value, lit).map(accepts),
        Some(negative @ Expr::Unary(ExprUnary { op: UnOp::Neg(_), .. })) => {
            order(value, &syn::parse2(negative.to_token_stream()).ok()?).map(accepts)
        }
        Some(_) => None,
    };
    let is_closed = matches!(range.limits, RangeLimits::Closed(_));
    let below = side(&range.end, if is_closed { Ordering::is_le } else { Ordering::is_lt });
    all([side(&range.start, Ordering::is_ge), below].into_iter())
}

pub fn order(a: &Lit, b: &Lit) -> Option<Ordering> {
    let whole = |literal: &Lit| match literal {
        Lit::Int(number) => number.base10_parse::<i128>().ok(),
        Lit::Byte(byte) => Some(byte.value().into()),
        _ => None,
    };
    let real = |literal: &Lit| match literal {
        Lit::Int(number) => number.base10_parse::<f64>().ok(),
        Lit::Float(number) => number.base10_parse().ok(),
        _ => None,
    };
    match (a, b) {
        (Lit::Bool(a), Lit::Bool(b)) => Some(a.value.cmp(&b.value)),
        (Lit::Char(a), Lit::Char(b)) => Some(a.value().cmp(&b.value())),
        (Lit::Str(a), Lit::Str(b)) => Some(a.value().cmp(&b.value())),
        (Lit::ByteStr(a), Lit::ByteStr(b)) => Some(a.value().cmp(&b.value())),
        (Lit::Float(_), _) | (_, Lit::Float(_)) => real(a)?.partial_cmp(&real(b)?),
        _ => Some(whole(a)?.cmp(&whole(b)?)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decides_what_literals_and_names_can() {
        let cases = [
            ("(damage)", "", Some(true)),
            ("(ref name, _, ..)", "", Some(true)),
            ("{ at, .. }", "", Some(true)),
            ("((x, y))", "", Some(true)),
            ("('w')", "", None),
            ("('w')", "('w')", Some(true)),
            ("('w' | 'a')", "('a')", Some(true)),
            ("('w' | 'a')", "('s')", Some(false)),
            ("('w')", "(key)", None),
            ("(0x10)", "(16)", Some(true)),
            ("(b'a')", "(97)", Some(true)),
            ("(n @ 1..=5)", "(5)", Some(true)),
            ("(1..5)", "(5)", Some(false)),
            ("(-5..0)", "(-3)", Some(true)),
            ("(..-5)", "(-3)", Some(false)),
            ("(0.5..)", "(1)", Some(true)),
            ("(0..MAX)", "(3)", None),
            ("(0..MAX)", "(-3)", Some(false)),
            ("(Key::W)", "(W)", Some(true)),
            ("(Key::W)", "(Key::Space)", Some(false)),
            ("(LIMIT)", "(3)", None),
            ("(LIMIT)", "(OTHER)", None),
            ("(Key::W)", "(Key::from(3))", None),
            ("(Some(1))", "(Some(2))", Some(false)),
            ("(Some(x))", "(None)", Some(false)),
            ("(.., true)", "(1, 2, true)", Some(true)),
            ("(1, true)", "(2)", Some(false)),
            ("{ id: 7, .. }", "{ id: 7 }", Some(true)),
            ("{ id: 7, .. }", "{ size: 7 }", None),
            ("(\"ok\")", "(\"no\")", Some(false)),
        ];
        for (pattern, payload, verdict) in cases {
            let group = |text| syn::parse_str::<Group>(text).ok();
            let found = fits(&group(pattern).unwrap(), group(payload).as_ref());
            assert_eq!(found, verdict, "{pattern} against {payload}");
        }
    }
}
