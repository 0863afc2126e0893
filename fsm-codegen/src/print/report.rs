//! Diagnostics, as tokens that make stable rustc show them.

use fsm_chart::Diagnostic;
use fsm_chart::diagnostic::Severity;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

pub fn report(diagnostic: &Diagnostic) -> TokenStream {
    let mut text = diagnostic.message.clone();
    if let Some(lint) = diagnostic.lint {
        text += &format!(" [{}]", lint.name());
    }
    text.extend(diagnostic.notes.iter().map(|note| format!("\nnote: {note}")));
    text.extend(diagnostic.help.iter().map(|help| format!("\nhelp: {help}")));
    match diagnostic.severity {
        // Spans cannot be joined, so a second location is a second error.
        Severity::Error => {
            let labels = diagnostic.labels.iter().map(|(span, label)| error(*span, label));
            [error(diagnostic.span, &text)].into_iter().chain(labels).collect()
        }
        // The only warning that a macro can cause at will is the use of a deprecated item.
        Severity::Warning => {
            let used = Ident::new("fsm_warning", diagnostic.span);
            quote! {
                const _: () = {
                    #[deprecated(note = #text)]
                    const fn fsm_warning() {}
                    #used();
                };
            }
        }
    }
}

/// The error for an option that needs the `fsm-core` feature of the same name.
pub fn missing_feature(option: Span, name: &str) -> TokenStream {
    let message = format!("the option `{name}` needs the feature `{name}` of fsm-core");
    report(
        &Diagnostic::error(option, message)
            .help(format!("run `cargo add fsm-core --features {name}`")),
    )
}

fn error(span: Span, text: &str) -> TokenStream {
    // The path has the macro's edition, and the span of the whole is then the user's token.
    let core = Ident::new("core", Span::call_site().located_at(span));
    quote_spanned!(span=> ::#core::compile_error! { #text })
}
