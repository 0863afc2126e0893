//! Rustdoc for the generated items.

use fsm_chart::Chart;
use fsm_chart::chart::{StateId, TransitionId, unraw};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Attribute;

/// A doc comment for an item that has none, so that `missing_docs` stays quiet.
pub fn doc_unless_given(attrs: &[Attribute], text: impl FnOnce() -> String) -> Option<TokenStream> {
    (!attrs.iter().any(|attr| attr.path().is_ident("doc"))).then(|| doc(&text()))
}

/// A doc comment, indented as `///` would be so that it lines up with the user's.
pub fn doc(text: &str) -> TokenStream {
    let lines = text
        .split('\n')
        .map(|line| if line.is_empty() { String::new() } else { format!(" {line}") });
    quote!(#(#[doc = #lines])*)
}

/// The machine's transitions as a table. It has a column for arms only if there is a choice.
pub fn transition_table(chart: &Chart) -> Option<TokenStream> {
    let has_arms = chart.transitions.iter().any(|it| it.case.is_some());
    let row = |id: TransitionId| {
        let transition = &chart[id];
        let source = match transition.source {
            StateId::ROOT => "any state".to_owned(),
            source => code(&unraw(&chart[source].name)),
        };
        let targets: Vec<_> =
            transition.targets.iter().map(|target| code(&unraw(&target.name))).collect();
        let arm = match &transition.case {
            Some(case) => format!(" {}: {} |", code(&case.question), code(&case.answer)),
            None if has_arms => " |".to_owned(),
            None => String::new(),
        };
        format!(" | {source} | {} |{arm} {} |\n", code(&chart.lead_text(id)), targets.join(", "))
    };
    let rows: String = chart.transition_ids().map(row).collect();
    let (arm, rule) = if has_arms { (" Arm |", " --- |") } else { ("", "") };
    let table = format!(
        " # Transitions\n\n | In | Trigger |{arm} To |\n | --- | --- |{rule} --- |\n{rows}"
    );
    (!rows.is_empty()).then(|| quote!(#[doc = ""] #[doc = #table]))
}

/// A code span that holds any text within a table's cell.
fn code(text: &str) -> String {
    if !text.contains('|') && !text.contains('`') {
        return ["`", text, "`"].concat();
    }
    let text = text.replace('|', "\\|");
    match text.matches('`').count() {
        0 => format!("`{text}`"),
        ticks => format!("{0} {text} {0}", "`".repeat(ticks + 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_with_a_choice_gets_a_column_for_its_arms() {
        let compiled = fsm_chart::read(quote! {
            machine M {
                error: E;
                catch E::Lost => A;
                state A { 'a: after 1s try { work()?; } => match n { 1 | 2 => B, _ => do {} } }
                state B;
            }
        });
        let table = transition_table(&compiled.machines[0].chart).unwrap();
        let rows = [
            " # Transitions\n",
            " | In | Trigger | Arm | To |",
            " | --- | --- | --- | --- |",
            " | any state | `catch E::Lost` | | `A` |",
            " | `A` | `'a: after 1s try { .. }` | `match n`: `1 \\| 2` | `B` |",
            " | `A` | `'a: after 1s try { .. }` | `match n`: `_` |  |\n",
        ]
        .join("\n");
        assert_eq!(table.to_string(), quote!(#[doc = ""] #[doc = #rows]).to_string());
    }
}
