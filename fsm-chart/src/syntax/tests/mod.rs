//! Parsing, as seen in the chart that comes of it.

mod cfg;
mod children;
mod damage;
mod fragments;
mod grammar;
mod limits;
mod recovery;
mod work;

use crate::chart::{Chart, unraw};
use crate::code::text;
use crate::{Compiled, read};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// Tokens in which `$(..)` stands for a fragment of a user's macro.
pub(crate) fn with_fragments(source: &str) -> TokenStream {
    hide_delimiters(source.parse().unwrap_or_else(|_| panic!("{source} is not made of tokens")))
}

fn hide_delimiters(tokens: TokenStream) -> TokenStream {
    let mut trees: Vec<TokenTree> = Vec::new();
    for tree in tokens {
        let TokenTree::Group(group) = tree else {
            trees.push(tree);
            continue;
        };
        let is_fragment = trees.last().is_some_and(|last| last.to_string() == "$");
        trees.truncate(trees.len() - usize::from(is_fragment));
        let delimiter = if is_fragment { Delimiter::None } else { group.delimiter() };
        trees.push(Group::new(delimiter, hide_delimiters(group.stream())).into());
    }
    trees.into_iter().collect()
}

pub(crate) fn compiled(source: &str) -> Compiled {
    read(source.parse().expect("the source has balanced brackets"))
}

/// The chart of one machine that has no error.
pub(crate) fn chart(source: &str) -> Chart {
    chart_of(source.parse().expect("the source has balanced brackets"))
}

fn chart_of(tokens: TokenStream) -> Chart {
    let Compiled { mut machines, diagnostics, .. } = read(tokens.clone());
    assert!(diagnostics.is_empty(), "{tokens}\n{diagnostics:#?}");
    assert!(machines.len() == 1 && machines[0].is_whole);
    machines.remove(0).chart
}

/// Checks that there is one error, with `said` in its message or help, and gives what is left.
pub(crate) fn one_error(source: &str, said: &str) -> Option<Chart> {
    let Compiled { machines, diagnostics, .. } = compiled(source);
    let messages: Vec<_> = diagnostics
        .iter()
        .map(|it| format!("{}; {}", it.message, it.help.as_deref().unwrap_or_default()))
        .collect();
    let start: String = source.chars().take(300).collect();
    assert!(matches!(&messages[..], [only] if only.contains(said)), "{start}\n{messages:#?}");
    assert!(machines.iter().all(|machine| !machine.is_whole));
    machines.into_iter().next().map(|machine| machine.chart)
}

pub(crate) fn state_names(chart: &Chart) -> Vec<String> {
    chart.states[1..].iter().map(|state| unraw(&state.name)).collect()
}

/// Each transition as `trigger => targets`.
pub(crate) fn transitions(chart: &Chart) -> Vec<String> {
    let line = |it: &crate::chart::Transition| {
        let mut line = it.trigger_text();
        for target in &it.targets {
            line += &format!(" => {}", unraw(&target.name));
            line.extend(target.arguments.iter().map(|it| format!("({})", text(&it.tokens))));
        }
        line + if it.block.is_some() { " do" } else { "" }
    };
    chart.transitions.iter().map(line).collect()
}
