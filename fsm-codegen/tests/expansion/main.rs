//! Tests of the generated text, which users read with `cargo expand`.

mod growth;
mod manual;
mod mutants;
mod shape;
mod snapshots;
mod style;

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use std::path::{Path, PathBuf};

fn in_package(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Reads a file, whichever line ends git gave it.
fn read(path: &str) -> String {
    let text = std::fs::read_to_string(in_package(path));
    text.unwrap_or_else(|error| panic!("{path}: {error}")).replace("\r\n", "\n")
}

/// The input of the `fsm!` that some Rust begins with.
fn input_of(source: &str) -> TokenStream {
    let block: syn::Block = syn::parse_str(&format!("{{ {source} }}")).unwrap();
    match block.stmts.into_iter().next() {
        Some(syn::Stmt::Macro(call)) => call.mac.tokens,
        _ => panic!("no `fsm!` at the start of:\n{source}"),
    }
}

/// Expands a machine that has no errors.
fn expand(input: TokenStream) -> TokenStream {
    assert!(fsm_chart::read(input.clone()).diagnostics.is_empty(), "errors in {input}");
    generate(input)
}

fn generate(input: TokenStream) -> TokenStream {
    fsm_codegen::generate(&quote!(::fsm_core), &fsm_check::compile(input))
}

fn formatted(output: TokenStream) -> String {
    prettyplease::unparse(&syn::parse2(output).unwrap())
}

/// Calls `visit` on these tokens, and on those inside each pair of brackets.
fn for_each_level(tokens: TokenStream, visit: &mut impl FnMut(&[TokenTree])) {
    let trees: Vec<_> = tokens.into_iter().collect();
    visit(&trees);
    for tree in trees {
        if let TokenTree::Group(group) = tree {
            for_each_level(group.stream(), visit);
        }
    }
}
