//! Expressions and types end where syn's full parser says that they do.

use super::generate::{casts, samples};
use crate::code::token::Token;
use crate::code::{expr_end, type_length};
use crate::syntax::tests::chart;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};

fn trees(source: &str) -> Vec<TokenTree> {
    source.parse::<TokenStream>().unwrap().into_iter().collect()
}

/// Whether syn stops before the tail. After `a..` or `return`, an `if` or `for` starts an operand.
fn ends_before(expression: &str, tail: &str) -> bool {
    let rest = |input: ParseStream| input.parse::<syn::Expr>().and_then(|_| input.parse());
    let rest: syn::Result<TokenStream> = rest.parse_str(&format!("{expression} {tail}"));
    rest.is_ok_and(|rest| rest.into_iter().count() == trees(tail).len())
}

#[test]
fn an_expression_ends_at_each_terminator() {
    let generated = samples::<syn::Expr>("$e", "etpsbo").into_iter().map(|(text, _)| text);
    let casts = casts().filter(|cast| syn::parse_str::<syn::Expr>(cast).is_ok());
    for expression in generated.chain(casts) {
        let length = trees(&expression).len();
        for terminator in ["=>", "do", ";", ",", "if", "for"] {
            let tail = format!("{terminator} a > b | c {{ }}");
            let source = format!("{expression} {tail}");
            let tokens: Vec<_> = trees(&source).into_iter().map(Token::new).collect();
            let may_go_on =
                || matches!(terminator, "if" | "for") && !ends_before(&expression, &tail);
            assert!(expr_end(&tokens) == length || may_go_on(), "{source}");
        }
    }
}

#[test]
fn a_type_ends_at_each_terminator() {
    for (ty, _) in samples::<syn::Type>("$t", "t") {
        let length = trees(&ty).len();
        for terminator in [",", ";", "=", ">", "state", "#"] {
            let source = format!("{ty} {terminator} a > b");
            assert_eq!(type_length(&trees(&source)), length, "{source}");
        }
    }
}

#[test]
fn a_field_keeps_its_type_and_default_apart() {
    for (text, local) in samples::<syn::Stmt>("let a: $t = $e;", "").iter().take(500) {
        let syn::Stmt::Local(syn::Local { pat: syn::Pat::Type(name), init: Some(init), .. }) =
            local
        else {
            panic!("{text} has no type or value")
        };
        if ["raise!", "is_in!"].iter().any(|intrinsic| text.contains(intrinsic)) {
            continue;
        }
        let field = &text["let".len()..text.len() - 1];
        let chart = chart(&format!("machine M {{ state S({field}, b: B = c > d); }}"));
        let [field, _] = &chart.states[1].fields[..] else { panic!("{text}") };
        let squeezed =
            |tokens: &dyn ToTokens| tokens.to_token_stream().to_string().replace(' ', "");
        assert_eq!(squeezed(&field.ty), squeezed(&name.ty), "{text}");
        let value = &text[init.eq_token.span.byte_range().end..text.len() - 1];
        let value = value.parse::<TokenStream>().unwrap();
        assert_eq!(squeezed(&field.default.as_ref().unwrap().tokens), squeezed(&value), "{text}");
    }
}
