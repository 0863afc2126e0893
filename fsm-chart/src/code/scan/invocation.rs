//! The calls of macros, ours and the standard library's among them.

use super::Scanner;
use crate::code::format::{captures, string_with_braces};
use crate::code::intrinsic::payload_in;
use crate::code::macros::{Arguments, Ending, Macro};
use crate::code::token::{Kind, Token, is_pair, is_symbol, kind};
use crate::code::{Intrinsic, Runs};

impl<'a> Scanner<'a> {
    /// A path, `!` and a group.
    pub(super) fn invocation(&mut self, tokens: &'a [Token], is_statement: bool) {
        let [path @ .., name, _, group] = tokens else { return };
        let may_repeat = std::mem::replace(&mut self.may_repeat, true);
        if let Some(call) = self.call_at(name) {
            call.runs = if may_repeat { Runs::Many } else { Runs::AtMostOnce };
            if call.intrinsic == Intrinsic::Raise {
                self.payload(&group.inside);
            }
        } else {
            let Macro { ending, arguments } = Macro::named(&name.word);
            if !self.is_inner && matches!(name.word.as_bytes(), b"bail" | b"ensure") {
                self.exits.failing_macro.get_or_insert(name.tree.span());
            }
            match if may_be_standard(path) { arguments } else { Arguments::Unknown } {
                Arguments::Format(index) => self.format_arguments(&group.inside, index),
                Arguments::Expressions => self.list(&group.inside),
                Arguments::Matches => self.matches_arguments(&group.inside),
                Arguments::Unknown => self.opaque(&group.inside),
            }
            self.is_reached &= matches!(ending, Ending::Returns);
            self.may_declare_items |= is_statement && matches!(ending, Ending::Unknown);
        }
        self.may_repeat = may_repeat;
    }

    fn payload(&mut self, arguments: &'a [Token]) {
        match payload_in(arguments).map(Token::unwrapped) {
            Some(payload) if matches!(payload.kind, Kind::Braces) => self.fields(&payload.inside),
            Some(payload) => self.list(&payload.inside),
            None => {}
        }
    }

    fn format_arguments(&mut self, tokens: &'a [Token], format_index: usize) {
        let start = self.variables.mark();
        let mut at = 0;
        for _ in 0..format_index {
            let end = self.expression(tokens, at);
            at = self.separator(tokens, end);
        }
        let Some(format) = tokens.get(at).map(Token::unwrapped) else { return };
        if !matches!(format.kind, Kind::Literal) {
            // This may be the user's own macro of the same name, with its string somewhere else.
            self.variables.doubt(start, self.variables.mark());
            self.opaque(tokens);
            self.is_reached = false;
            return;
        }
        at = self.separator(tokens, at + 1);
        let mut named = Vec::new();
        while at < tokens.len() {
            if is_argument_name(tokens, at) {
                named.push(tokens[at].name());
                at += 2;
            }
            let end = self.expression(tokens, at);
            at = self.separator(tokens, end);
        }
        let Some(text) = string_with_braces(format) else { return };
        for name in captures(&text) {
            if !named.contains(&name) {
                self.variables.mention(name, format.tree.span(), self.certainty(), true);
            }
        }
    }

    fn matches_arguments(&mut self, tokens: &'a [Token]) {
        let scope = self.variables.mark();
        let mut at = self.expression(tokens, 0);
        if is_symbol(tokens, at, ',') {
            at = self.guarded_pattern(tokens, at + 1);
            at += usize::from(is_symbol(tokens, at, ','));
        }
        if at < tokens.len() {
            self.opaque(&tokens[at..]);
            self.is_reached = false;
        }
        self.variables.unbind(scope);
    }
}

/// Whether what stands before a macro's name is nothing, or starts with the standard library.
fn may_be_standard(path: &[Token]) -> bool {
    let root = path.iter().find(|token| !matches!(token.kind, Kind::Symbol(':')));
    root.is_none_or(|root| matches!(root.name(), "std" | "core" | "alloc"))
}

/// Whether the `name =` of a named argument is there.
fn is_argument_name(tokens: &[Token], at: usize) -> bool {
    !tokens[at].word.is_empty()
        && matches!(kind(tokens, at + 1), Kind::Symbol('='))
        && !is_pair(tokens, at + 1, '=', '=')
}
