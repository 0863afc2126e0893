//! Seeded random Rust. The rules ignore precedence, so syn decides which results are Rust.

use fastrand::Rng;
use std::collections::HashSet;

/// A rule's `$e` is an expression, `$t` a type, `$p` a pattern, `$b` a block, `$s` a statement and
/// `$o` a binary operator. The first two rules of each kind stand where the depth has run out.
#[rustfmt::skip]
const EXPRESSIONS: &[&str] = &[
    "id", "a", "1", "1.5", "\"{id}\"", "true", "self", "r#id", "A", "()", "_",
    "a::id", "::id::a", "Self::A", "crate::a", "a::<$t, $t>", "A::<$t>::id", "<$t>::id",
    "<$t as A<$t>>::id", "($e)", "($e, $e,)", "[$e, $e]", "[$e; 2]",
    "$e $o $e", "$e $o $e", "$e $o $e $o $e", "$e as $t", "$e as $t $o $e", "a as $t $o $e $o $e",
    "!$e", "-$e", "*$e", "&$e", "&mut $e", "&&$e", "&raw const $e", "&raw mut $e",
    "$e .. $e", "$e ..= $e", ".. $e", "..= $e", "$e ..", "..",
    "$e($e, $e)", "$e[$e]", "$e.id", "$e.0", "$e.0.1", "$e.id($e)", "$e.a::<$t>()", "$e?", "$e.await",
    "A { id: $e }", "A { id }", "a::A::<$t> { a, 0: $e, ..$e }", "A { #[cfg(a)] a: $e }", "A {}",
    "|| $e", "|$p| $e", "|$p: $t, $p| $e", "move |a| $e", "async move |$p| $e", "|$p| -> $t $b",
    "for<'a> |a: &'a $t| $e",
    "$b", "unsafe $b", "const $b", "async $b", "async move $b", "'id: $b",
    "if $e $b", "if $e $b else $b", "if $e $b else if $e $b else $b", "if let $p = $e $b",
    "if let $p = $e $b else $b", "if $e && let $p | $p = $e && $e $b",
    "match $e { $p => $e, $p => $e }", "match $e { | $p | $p if $e => $b $p => $e, }",
    "match $e { #[cfg(a)] $p => $e, _ if let $p = $e => $e }", "match $e {}",
    "loop $b", "'a: loop $b", "while $e $b", "while let $p = $e $b", "'id: for $p in $e $b",
    "for $p in $e $b", "return", "return $e", "break", "break 'id", "break 'a $e", "continue 'a",
    "#[cfg(a)] $e", "m!($e)", "a::m![$e]", "id! { a }", "todo!()", "vec![$e, $e]", "dbg!($e)",
    "std::format!(\"{id}\")", "format!(\"{}\", $e)", "assert_eq!($e, $e)", "panic!(\"{a}\", a = $e)",
    "matches!($e, $p if $e)", "raise!(A)", "raise!(A($e))", "raise! { A { id: $e } }", "is_in!(A)",
];

#[rustfmt::skip]
const TYPES: &[&str] = &[
    "u32", "A", "_", "!", "()", "Self", "id::A", "::a::A", "($t)", "($t, $t)", "[$t]", "[$t; 1 + 2]",
    "&$t", "&'id mut $t", "&&'a $t", "*const $t", "*mut $t", "A<$t>", "A<$t, $t>", "A::<$t>", "A<>",
    "A<'a, { 1 > 2 }, -1>", "A<$t>::B<$t>", "A<<$t as A>::B>", "<$t>::A", "<$t as A<$t>>::B",
    "fn()", "fn($t, a: $t) -> $t", "unsafe extern \"C\" fn() -> $t", "for<'a> fn(&'a $t)",
    "dyn A", "dyn A<B = $t>", "dyn Fn($t) -> $t", "dyn for<'a> a::Fn(&'a A) + Send + 'a",
    "dyn 'a + (A)", "impl A<B: C + D> + ?Sized + use<'a>", "m!(a)", "a::m! { a }",
];

#[rustfmt::skip]
const PATTERNS: &[&str] = &[
    "id", "a", "_", "mut id", "ref mut a", "-1", "0..=9", "1..", "A::B", "<$t>::B", "&$p", "a @ $p",
    "($p, $p)", "($p | $p)", "[$p, ..]", "A($p)", "A::<$t, $t>($p)", "A { id }", "A { id: $p, .. }",
];

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "a(id);", "raise!(A);", "$e;", "$e;", "$e;", "$e", "$b", "if $e $b", "match $e { $p => $e }",
    "for $p in $e $b", "$e = $e;", "*$e += $e;", "let id = $e;", "let mut id: $t = $e;", "let $p;",
    "let $p = $e;", "let $p: $t = $e else $b;", "#[cfg(a)] $s", "fn a(id: $t) -> $t $b",
    "pub(crate) async fn id() $b", "const A: $t = $e;", "use a::{id};", "struct A($t);",
    "impl<T> A<{ 1 }> for T where T: B { fn a() $b }", "macro_rules! m { () => { $e } }",
];

const BLOCKS: &[&str] = &["{}", "{ id }", "{ $e }", "{ $s }", "{ $s $e }", "{ $s $s $s }"];

#[rustfmt::skip]
const OPERATORS: &[&str] = &[
    "+", "-", "*", "/", "%", "^", "&", "|", "&&", "||", "<<", ">>", "==", "!=", "<", "<=", ">", ">=",
    "=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<=", ">>=",
];

fn rules(kind: char) -> &'static [&'static str] {
    match kind {
        'e' => EXPRESSIONS,
        't' => TYPES,
        'p' => PATTERNS,
        's' => STATEMENTS,
        'b' => BLOCKS,
        _ => OPERATORS,
    }
}

/// The text that a rule leads to, with each rule that it used.
fn expand(rule: &'static str, depth: u32, rng: &mut Rng, used: &mut Vec<&'static str>) -> String {
    used.push(rule);
    let mut pieces = rule.split('$');
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let kind = piece.chars().next().unwrap();
        let is_leaf = kind != 'o' && (depth == 0 || rng.u8(..5) == 0);
        let choices = if is_leaf { &rules(kind)[..2] } else { rules(kind) };
        text += &expand(rng.choice(choices).unwrap(), depth.saturating_sub(1), rng, used);
        text += &piece[1..];
    }
    text
}

/// Texts from `rule` that syn reads as a `T`, which between them use every rule of these kinds.
pub fn samples<T: syn::parse::Parse>(rule: &'static str, kinds: &str) -> Vec<(String, T)> {
    const COUNT: usize = 4000;
    let mut rng = Rng::with_seed(1);
    let mut unused: HashSet<_> = kinds.chars().flat_map(rules).copied().collect();
    let mut samples = Vec::new();
    while samples.len() < COUNT {
        let mut used = Vec::new();
        let text = expand(rule, rng.u32(1..=4), &mut rng, &mut used);
        if let Ok(parsed) = syn::parse_str(&text) {
            for rule in used {
                unused.remove(rule);
            }
            samples.push((text, parsed));
        }
    }
    assert!(unused.is_empty(), "no sample has {unused:?}");
    samples
}

/// Each kind of type as a cast, before each operator and an operand that ends in `>`.
pub fn casts() -> impl Iterator<Item = String> {
    TYPES.iter().flat_map(|ty| {
        let ty = ty.replace("$t", "u8");
        OPERATORS.iter().map(move |operator| format!("a as {ty} {operator} b && c > d"))
    })
}
