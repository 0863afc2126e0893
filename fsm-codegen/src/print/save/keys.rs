//! The names of a machine's parts in a save. `fsm-core` takes those of timers apart again.

use crate::layout::FieldId;
use fsm_chart::Chart;
use fsm_chart::chart::{Delay, StateId, TransitionId, unraw};
use fsm_chart::code::{Code, Intrinsic, text};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub fn of_state(chart: &Chart, state: StateId) -> String {
    if state == StateId::ROOT { String::new() } else { unraw(&chart[state].name) }
}

pub fn of_field(chart: &Chart, field: FieldId) -> String {
    format!("{}.{}", of_state(chart, field.0), unraw(&field.get(chart).name))
}

/// The most spellings of one timer that are tried, as they multiply with each `was`.
const MOST_SPELLINGS: usize = 32;

/// Names of today, each with the one that it is to be written as.
type Spelling = Vec<(String, String)>;

/// The code of a timer, apart from its length and its guard.
fn action(chart: &Chart, id: TransitionId) -> Vec<&Code> {
    let work = &chart[id].work;
    let mut action = Vec::from_iter(&work.statements);
    action.extend(work.choice.iter().flat_map(|choice| choice.code()));
    action.extend(chart.outcomes(id).flat_map(|it| chart[it].actions()));
    action
}

/// All that is written in a timer, with a fingerprint for each kind of code.
pub fn of_timer(chart: &Chart, id: TransitionId) -> String {
    spelt(chart, id, &Spelling::new())
}

fn spelt(chart: &Chart, id: TransitionId, spelling: &Spelling) -> String {
    let mut key = head(chart, id, |code| format!("({})", fingerprint(&[code], spelling)));
    key.extend(chart[id].guard.iter().map(|it| format!(" if {}", fingerprint(&[it], spelling))));
    key += &targets(chart, id);
    let action = action(chart, id);
    key.extend((!action.is_empty()).then(|| format!(" do {}", fingerprint(&action, spelling))));
    key
}

/// The keys that a timer had while the fields and states in its code had their old names.
pub fn old_keys(chart: &Chart, id: TransitionId) -> Vec<String> {
    let mut codes = action(chart, id);
    codes.extend(chart[id].guard.iter().chain(chart[id].trigger.delay().and_then(Delay::code)));
    let fields = chart.lineage(chart[id].source).flat_map(|state| &chart[state].fields);
    let mut renamed = Vec::from_iter(fields.map(|field| (unraw(&field.name), &field.was)));
    renamed.retain(|it| !it.1.is_empty() && codes.iter().any(|code| code.mentions(&it.0)));
    for call in codes.iter().flat_map(|code| code.calls_of(Intrinsic::IsIn)) {
        let name = call.subject().map(|(name, _)| unraw(&name)).unwrap_or_default();
        let state = chart.state_named(&name).filter(|_| renamed.iter().all(|it| it.0 != name));
        renamed.extend(state.map(|state| (name, &chart[state].was)));
    }
    let mut spellings = vec![Spelling::new()];
    for (name, was) in renamed {
        let before = spellings.clone();
        for old in was.iter().filter_map(|old| old.rsplit('.').next()) {
            // Those with the most old names come first, as one patch often renames several things.
            let more =
                before.iter().map(|it| [&it[..], &[(name.clone(), old.to_owned())]].concat());
            spellings.splice(..0, more);
        }
        spellings.truncate(MOST_SPELLINGS);
    }
    spellings.iter().filter(|it| !it.is_empty()).map(|it| spelt(chart, id, it)).collect()
}

/// The same for a person to read.
pub fn shown(chart: &Chart, id: TransitionId) -> String {
    head(chart, id, |code| text(&code.tokens)) + &targets(chart, id)
}

fn head(chart: &Chart, id: TransitionId, computed: impl Fn(&Code) -> String) -> String {
    let (transition, state) = (&chart[id], of_state(chart, chart[id].source));
    let label = transition.label.as_ref().map(|it| format!("'{} ", unraw(it))).unwrap_or_default();
    let length = transition.trigger.delay().map(|delay| match delay {
        Delay::Literal { nanos, .. } => exact(*nanos),
        Delay::Computed(code) => computed(code),
    });
    format!("{state}.{label}{} {}", transition.trigger.keyword(), length.unwrap_or_default())
}

fn targets(chart: &Chart, id: TransitionId) -> String {
    let targets = chart.outcomes(id).flat_map(|it| &chart[it].targets);
    let names = Vec::from_iter(targets.map(|target| unraw(&target.name)));
    if names.is_empty() { String::new() } else { format!(" => {}", names.join(", ")) }
}

/// A length in the largest unit that divides it, so that `0.5s` and `500ms` are the same timer.
fn exact(nanos: u64) -> String {
    let units = [(1_000_000_000, "s"), (1_000_000, "ms"), (1_000, "us")];
    let (size, unit) = units.into_iter().find(|(size, _)| nanos % size == 0).unwrap_or((1, "ns"));
    format!("{}{unit}", nanos / size)
}

/// The FNV-1a hash of some tokens. It is part of the format, so it must never change.
fn fingerprint(codes: &[&Code], spelling: &Spelling) -> String {
    let mut words = String::new();
    codes.iter().for_each(|code| spell(code.tokens.clone(), spelling, &mut words));
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", words.bytes().fold(0x811c_9dc5, mix))
}

/// It leaves out braces, commas and semicolons, which rustfmt adds and takes away.
fn spell(tokens: TokenStream, spelling: &Spelling, words: &mut String) {
    for tree in tokens {
        match tree {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace | Delimiter::None => ("", ""),
                };
                *words += open;
                spell(group.stream(), spelling, words);
                *words += close;
            }
            TokenTree::Punct(punct) if matches!(punct.as_char(), ',' | ';') => {}
            TokenTree::Ident(name) => {
                let (name, is_member) =
                    (unraw(&name), words.ends_with(". ") && !words.ends_with(". . "));
                let old = spelling.iter().find(|it| it.0 == name && !is_member);
                *words += old.map_or(&name, |it| &it.1);
                *words += " ";
            }
            tree => *words += &format!("{tree} "),
        }
    }
}
