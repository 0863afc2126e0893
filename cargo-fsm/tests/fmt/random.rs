//! Random charts, with whitespace and comments scattered in. `FSM_SEED` and `FSM_CHARTS` try others.

use crate::project;
use fastrand::Rng;
use fsm_random::{Dressing, Family, Sample};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use similar::TextDiff;

const SETTINGS: [&str; 3] =
    ["use_small_heuristics = \"Max\"", "max_width = 60\ntab_spaces = 2", "hard_tabs = true"];

fn seeds() -> std::ops::Range<u64> {
    let number = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let first = number("FSM_SEED", 0);
    first..first + number("FSM_CHARTS", 9)
}

fn chart(seed: u64) -> TokenStream {
    let sample = match seed % 4 {
        0 => Sample::with_children(seed, Family::Free),
        _ => Sample::with_extras(seed, Dressing::ALL[seed as usize / 3 % 3]),
    };
    sample.whole_source().parse().unwrap()
}

/// Writes tokens with random gaps between them.
struct Scatter {
    rng: Rng,
    /// One gap in so many has comments or blank lines. With 0, none has.
    rarity: u32,
    text: String,
    comments: Vec<String>,
}

impl Scatter {
    fn new(chart: TokenStream, seed: u64, rarity: u32) -> Self {
        let mut it =
            Self { rng: Rng::with_seed(seed), rarity, text: "fsm! {".into(), comments: Vec::new() };
        it.tokens(chart);
        it.text += "}\n";
        it
    }

    fn tokens(&mut self, tokens: TokenStream) {
        let (mut is_joint, mut follows_bang) = (false, false);
        for tree in tokens {
            if !is_joint {
                self.gap();
            }
            match &tree {
                // rustfmt leaves a macro's arguments as they are, unless they are plain Rust.
                TokenTree::Group(group) if !follows_bang || self.rarity > 0 => {
                    let (open, close) = match group.delimiter() {
                        Delimiter::Brace => ('{', '}'),
                        Delimiter::Bracket => ('[', ']'),
                        _ => ('(', ')'),
                    };
                    self.text.push(open);
                    self.tokens(group.stream());
                    self.text.push(close);
                }
                _ => self.text += &tree.to_string(),
            }
            let symbol = if let TokenTree::Punct(it) = &tree { Some(it) } else { None };
            follows_bang = symbol.is_some_and(|it| it.as_char() == '!');
            is_joint = symbol.is_some_and(|it| it.spacing() == Spacing::Joint);
        }
        self.gap();
    }

    fn gap(&mut self) {
        self.text += self.rng.choice([" ", " ", " ", "   ", "\t", "\n", "  \n      "]).unwrap();
        while self.rarity > 0 && self.rng.u32(..self.rarity) == 0 {
            let name = format!("«{}»", self.comments.len());
            self.text += &match self.rng.u32(..7) {
                0 => format!("// {name} }} \"\n"),
                1 => format!("\n  // {name}\n"),
                2 => format!("\n\n// {name}\n\n"),
                3 => format!("/* {name} */ "),
                4 => format!("/* {name} /* => */ */\n"),
                5 => format!("/* {name}\n      */ "),
                _ => {
                    self.text += "\n\n\n";
                    continue;
                }
            };
            self.comments.push(name);
        }
    }
}

/// Every token but the punctuation that rustfmt may add or remove.
fn words(tokens: TokenStream) -> Vec<String> {
    let each = tokens.into_iter().flat_map(|tree| match tree {
        TokenTree::Group(it) if it.delimiter() == Delimiter::Brace => words(it.stream()),
        TokenTree::Group(it) => {
            [vec![format!("{:?}", it.delimiter())], words(it.stream()), vec![")".into()]].concat()
        }
        TokenTree::Punct(it) if matches!(it.as_char(), ',' | ';') => Vec::new(),
        tree => vec![tree.to_string()],
    });
    each.collect()
}

#[test]
fn tokens_and_comments_survive_and_the_result_is_stable() {
    for seed in seeds() {
        let scratch = project(SETTINGS[seed as usize % 3]);
        let messy = Scatter::new(chart(seed), seed, [4, 15, 60, 15, 200][seed as usize % 5]);
        let formatted = scratch.format(&messy.text);
        let comments = formatted.split('«').skip(1).map(|it| it.split_once('»').unwrap().0);
        let comments: Vec<_> = comments.map(|number| format!("«{number}»")).collect();
        assert_eq!(comments, messy.comments, "seed {seed}");
        let [before, after] = [&messy.text, &formatted].map(|it| words(it.parse().unwrap()));
        assert_eq!(before, after, "seed {seed}");
        assert!(formatted.lines().all(|line| line == line.trim_end()), "seed {seed}");
        assert_ne!(formatted, messy.text);
    }
}

#[test]
fn there_is_one_style_whatever_the_whitespace() {
    for seed in seeds() {
        let scratch = project(SETTINGS[0]);
        let both =
            [0, 1].map(|way| Scatter::new(chart(seed), seed * 2 + way, 0).text).join("// end\n");
        let formatted = scratch.feed("fmt --stdin", &both).exits(0).out;
        let (one, other) = formatted.split_once("// end\n").unwrap();
        assert!(one == other, "seed {seed}: {}", TextDiff::from_lines(one, other).unified_diff());
        assert!(one.lines().all(|line| line.chars().count() <= 100), "seed {seed}: {one}");
    }
}
