//! Parts of a machine as text, for diagrams and the simulator.

use fsm_chart::Chart;
use fsm_chart::chart::{TransitionId, Trigger, unraw};
use fsm_chart::code::{Code, Intrinsic};

/// All that precedes `=>`. A transition that does nothing is shown as the `ignore` that it is.
pub fn trigger(chart: &Chart, id: TransitionId) -> String {
    let (transition, text) = (&chart[id], chart.lead_text(id));
    let does_nothing = transition.targets.is_empty()
        && transition.block.is_none()
        && chart.work(id).code().is_empty();
    match transition.trigger {
        Trigger::On(_) if does_nothing && !transition.is_forward => {
            text.replacen("on", "ignore", 1)
        }
        _ => text,
    }
}

/// The events that this code names in `raise!`, each once.
pub fn raised<'a>(code: impl Iterator<Item = &'a Code>) -> Vec<String> {
    let mut names = Vec::new();
    for (name, _) in code.flat_map(|it| it.calls_of(Intrinsic::Raise)).filter_map(|it| it.subject())
    {
        if !names.contains(&unraw(&name)) {
            names.push(unraw(&name));
        }
    }
    names
}

/// Spells out the characters that would command a terminal or break a line or an XML file.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}' => {
                shown.extend(character.escape_unicode());
            }
            _ if character.is_control() => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown
}
