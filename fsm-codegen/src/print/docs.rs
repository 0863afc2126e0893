//! Rustdoc for the generated items.

use fsm_chart::Chart;
use fsm_chart::chart::{StateId, Transition, unraw};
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

/// The machine's transitions as a table.
pub fn transition_table(chart: &Chart) -> Option<TokenStream> {
    let row = |transition: &Transition| {
        let source = match transition.source {
            StateId::ROOT => "any state".to_owned(),
            source => code(&unraw(&chart[source].name)),
        };
        let targets: Vec<_> =
            transition.targets.iter().map(|target| code(&unraw(&target.name))).collect();
        format!(" | {source} | {} | {} |\n", code(&transition.trigger_text()), targets.join(", "))
    };
    let rows: String = chart.transitions.iter().map(row).collect();
    let table = format!(" # Transitions\n\n | In | Trigger | To |\n | --- | --- | --- |\n{rows}");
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
