//! The values that a pattern matches, as far as its tokens show.
//!
//! A value is taken apart into numbers: each literal field, which variant each enum is, and for a
//! pattern that cannot be read, whether it matches. Parts are taken to vary freely, so a set can
//! seem to hold a value that does not exist, but never seems to lack one that does.

use fsm_chart::chart::PatternFacts;
use fsm_chart::code::text;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use std::collections::HashMap;

/// The most pieces that a set is cut into.
const MOST_CUBES: usize = 512;

/// A set of values.
#[derive(Clone)]
pub(super) struct Values(Vec<Cube>);

/// The values whose parts all lie within bounds.
type Cube = Vec<Bound>;

#[derive(Clone, Copy)]
struct Bound {
    part: usize,
    /// Whether the part is always 0 or 1.
    is_binary: bool,
    low: i128,
    high: i128,
}

impl Values {
    pub fn all() -> Self {
        Self(vec![Vec::new()])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The values of both, unless that is too much to work out.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let mut common = Vec::new();
        for own in &self.0 {
            for other in &other.0 {
                common.extend(meet(own, other));
            }
            if common.len() > MOST_CUBES {
                return None;
            }
        }
        Some(Self(common))
    }

    /// The values that `other` lacks, unless that is too much to work out.
    pub fn without(&self, other: &Self) -> Option<Self> {
        let mut left = self.0.clone();
        for hole in &other.0 {
            for cube in std::mem::take(&mut left) {
                cut_out(cube, hole, &mut left);
            }
            if left.len() > MOST_CUBES {
                return None;
            }
        }
        Some(Self(left))
    }
}

fn meet(cube: &Cube, other: &[Bound]) -> Option<Cube> {
    let mut common = cube.clone();
    for bound in other {
        match common.iter_mut().find(|it| it.part == bound.part) {
            Some(own) if own.low > bound.high || bound.low > own.high => return None,
            Some(own) => (own.low, own.high) = (own.low.max(bound.low), own.high.min(bound.high)),
            None => common.push(*bound),
        }
    }
    Some(common)
}

fn cut_out(mut cube: Cube, hole: &Cube, left: &mut Vec<Cube>) {
    if meet(&cube, hole).is_none() {
        return left.push(cube);
    }
    for &bound in hole {
        let (least, most) = if bound.is_binary { (0, 1) } else { (i128::MIN, i128::MAX) };
        if bound.low > least {
            left.extend(meet(&cube, &[Bound { low: least, high: bound.low - 1, ..bound }]));
        }
        if bound.high < most {
            left.extend(meet(&cube, &[Bound { low: bound.high + 1, high: most, ..bound }]));
        }
        cube = meet(&cube, &[bound]).unwrap_or(cube);
    }
}

/// Reads patterns whose sets can be compared with each other.
#[derive(Default)]
pub(super) struct Reader {
    /// A number for each part, variant and string.
    numbers: HashMap<String, usize>,
}

impl Reader {
    /// Reads the parentheses or braces after the name of an event.
    pub fn payload(&mut self, payload: &Group) -> Values {
        self.fields(payload, "").unwrap_or_else(|| self.opaque(&[payload.clone().into()], ""))
    }

    /// Reads a whole pattern.
    pub fn pattern(&mut self, pattern: &TokenStream) -> Values {
        self.alternatives(&flattened(pattern.clone()), "")
    }

    /// `path` says where the pattern lies in the whole value.
    fn alternatives(&mut self, trees: &[TokenTree], path: &str) -> Values {
        let mut cubes = Vec::new();
        for mut trees in trees.split(|tree| is(tree, '|')).filter(|trees| !trees.is_empty()) {
            if PatternFacts::of_pattern(stream(trees)).is_irrefutable {
                return Values::all();
            }
            // Neither a binding nor a reference changes what is matched.
            trees = trees.rsplit(|tree| is(tree, '@')).next().unwrap_or(trees);
            trees = &trees[trees.iter().take_while(|tree| is(tree, '&')).count()..];
            cubes.extend(self.single(trees, path).unwrap_or_else(|| self.opaque(trees, path)).0);
        }
        Values(cubes)
    }

    fn single(&mut self, trees: &[TokenTree], path: &str) -> Option<Values> {
        if let Some((low, high)) = range(trees) {
            return Some(self.bounded(path.to_owned(), false, low, high));
        }
        match trees {
            [TokenTree::Literal(_)] => {
                let syn::Lit::Str(string) = syn::parse2(stream(trees)).ok()? else { return None };
                let number = self.number(string.value()) as i128;
                Some(self.bounded(format!("{path} str"), false, number, number))
            }
            [TokenTree::Group(tuple)] if tuple.delimiter() == Delimiter::Parenthesis => {
                match flattened(tuple.stream()) {
                    inside if inside.iter().any(|tree| is(tree, ',')) => self.fields(tuple, path),
                    inside => Some(self.alternatives(&inside, path)),
                }
            }
            [prefix @ .., TokenTree::Ident(name)] => {
                let name = name.to_string();
                // A name in capitals is a constant, which may equal any other.
                let is_variant = name.chars().any(char::is_lowercase) && is_path(prefix);
                is_variant.then(|| self.variant(prefix, name, path))
            }
            [prefix @ .., TokenTree::Ident(name), TokenTree::Group(fields)] if is_path(prefix) => {
                let inside = self.fields(fields, &format!("{path}/{name}"))?;
                self.variant(prefix, name.to_string(), path).and(&inside)
            }
            _ => None,
        }
    }

    fn variant(&mut self, prefix: &[TokenTree], name: String, path: &str) -> Values {
        let pairs = [["false", "true"], ["None", "Some"], ["Err", "Ok"]];
        match pairs.iter().find(|pair| prefix.is_empty() && pair.contains(&name.as_str())) {
            Some([_, second]) => {
                let number = i128::from(name == *second);
                self.bounded(format!("{path} is {second}"), true, number, number)
            }
            None => {
                let number = self.number(name) as i128;
                self.bounded(format!("{path} of {}", text(&stream(prefix))), false, number, number)
            }
        }
    }

    fn fields(&mut self, group: &Group, path: &str) -> Option<Values> {
        let trees = flattened(group.stream());
        let fields: Vec<_> = trees.split(|it| is(it, ',')).filter(|it| !it.is_empty()).collect();
        let (mut values, mut is_past_rest) = (Values::all(), false);
        for (at, &field) in fields.iter().enumerate() {
            let (label, pattern) = match field {
                [label, colon, pattern @ ..]
                    if group.delimiter() == Delimiter::Brace && is(colon, ':') =>
                {
                    (label.to_string(), pattern)
                }
                // Positions after `..` depend on how many fields there are.
                _ if is_past_rest => (format!("-{}", fields.len() - at), field),
                _ => (at.to_string(), field),
            };
            is_past_rest |= matches!(field, [a, b] if is(a, '.') && is(b, '.'));
            values = values.and(&self.alternatives(pattern, &format!("{path}.{label}")))?;
        }
        Some(values)
    }

    /// A pattern that has in common with another only that it is written the same.
    fn opaque(&mut self, trees: &[TokenTree], path: &str) -> Values {
        self.bounded(format!("{path} fits {}", text(&stream(trees))), true, 1, 1)
    }

    fn bounded(&mut self, part: String, is_binary: bool, low: i128, high: i128) -> Values {
        Values(vec![vec![Bound { part: self.number(part), is_binary, low, high }]])
    }

    fn number(&mut self, name: String) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(name).or_insert(next)
    }
}

/// The least and the greatest number that a literal or a range matches.
fn range(trees: &[TokenTree]) -> Option<(i128, i128)> {
    let Some(dots) = trees.iter().position(|tree| is(tree, '.')) else {
        return number(trees).map(|only| (only, only));
    };
    let is_end = |trees: &[TokenTree], name: &str| match trees {
        [TokenTree::Ident(ty), _, _, TokenTree::Ident(end)] => {
            let ty = ty.to_string();
            let width = ty.strip_prefix(['i', 'u']);
            end == name && width.is_some_and(|it| it == "size" || it.parse::<u8>().is_ok())
        }
        _ => trees.is_empty(),
    };
    let low = if is_end(&trees[..dots], "MIN") { i128::MIN } else { number(&trees[..dots])? };
    let high = match trees.get(dots + 2..)? {
        [] => i128::MAX,
        [equals, end @ ..] if is(equals, '=') && is_end(end, "MAX") => i128::MAX,
        [equals, end @ ..] if is(equals, '=') => number(end)?,
        end => number(end)? - 1,
    };
    (low <= high).then_some((low, high))
}

fn number(trees: &[TokenTree]) -> Option<i128> {
    match trees {
        [minus, rest @ ..] if is(minus, '-') => number(rest).map(|it| -it),
        [TokenTree::Literal(_)] => match syn::parse2(stream(trees)).ok()? {
            syn::Lit::Byte(it) => Some(it.value().into()),
            syn::Lit::Char(it) => Some(u32::from(it.value()).into()),
            syn::Lit::Int(it) if !it.suffix().starts_with('f') => {
                it.base10_parse().ok().filter(|&it| it != i128::MIN)
            }
            _ => None,
        },
        _ => None,
    }
}

/// Whether the tokens are nothing, or names that each have `::` after them.
fn is_path(prefix: &[TokenTree]) -> bool {
    prefix.iter().all(|tree| matches!(tree, TokenTree::Ident(_)) || is(tree, ':'))
        && prefix.last().is_none_or(|last| is(last, ':'))
}

fn stream(trees: &[TokenTree]) -> TokenStream {
    trees.iter().cloned().collect()
}

/// The tokens, with the fragments of a user's macro opened.
pub(super) fn flattened(tokens: TokenStream) -> Vec<TokenTree> {
    let mut trees = Vec::new();
    for tree in tokens {
        match tree {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                trees.extend(flattened(group.stream()));
            }
            tree => trees.push(tree),
        }
    }
    trees
}

pub(super) fn is(tree: &TokenTree, symbol: char) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.as_char() == symbol)
}
