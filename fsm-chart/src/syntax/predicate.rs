//! The condition of a `#[cfg]` or a `#[cfg_attr]`.

use super::words::is_rust_keyword;
use super::{Cursor, Parser};
use crate::Diagnostic;
use crate::cfg::{Flag, Predicate, string};
use proc_macro2::{Delimiter, Group, Span, TokenStream};

const SHAPE: &str =
    "a condition is `name` or `name = \"value\"`, or joins those with `all`, `any` and `not`";

/// Conditions of nightly Rust that look like `all(..)`. Each is a flag, which rustc makes sense of.
const UNSTABLE: [&str; 2] = ["target", "version"];

pub(crate) fn parse_predicate(tokens: TokenStream) -> Option<Predicate> {
    super::nesting::check_brackets(&tokens).is_none().then_some(())?;
    Parser::default().only_predicate(&Group::new(Delimiter::Parenthesis, tokens))
}

impl Parser {
    /// The condition that a group holds, with nothing else.
    pub(super) fn only_predicate(&mut self, group: &Group) -> Option<Predicate> {
        let mut input = Cursor::inside(group);
        let predicate = self.predicate(&mut input)?;
        let has_comma = input.eat_punct(',');
        if input.is_done() {
            return Some(predicate);
        }
        let help = if has_comma { "join several with `all(..)` or `any(..)`" } else { SHAPE };
        self.fail(input.expected("the end of the condition").help(help))
    }

    pub(super) fn predicate(&mut self, input: &mut Cursor) -> Option<Predicate> {
        if let Some(fragment) = input.take_group(Delimiter::None) {
            return self.only_predicate(&fragment);
        }
        if input.eat_word("true") {
            return Some(Predicate::All(Vec::new()));
        }
        if input.eat_word("false") {
            return Some(Predicate::Any(Vec::new()));
        }
        if input.word(0).is_none_or(is_rust_keyword) {
            return self.fail(input.expected("a condition").help(SHAPE));
        }
        let (start, span) = (input.position(), input.span());
        let mut flag = Flag { name: input.take_name()?.text, value: None };
        if let Some(list) = input.take_group(Delimiter::Parenthesis) {
            if !UNSTABLE.contains(&flag.name.as_str()) {
                return self.junction(&flag.name, span, &list);
            }
            flag.name += &format!("({})", crate::code::text(&list.stream()));
        } else if input.eat_punct('=') {
            let Some(value) = input.tree(0).and_then(string) else {
                let help = format!("write `{} = \"value\"`", flag.name);
                return self.fail(input.expected("a string").help(help));
            };
            input.skip(1);
            flag.value = Some(value);
        }
        Some(Predicate::Flag(flag, input.since(start).cloned().collect()))
    }

    fn junction(&mut self, word: &str, span: Span, list: &Group) -> Option<Predicate> {
        let join = match word {
            "not" => return Some(Predicate::Not(Box::new(self.only_predicate(list)?))),
            "all" => Predicate::All,
            "any" => Predicate::Any,
            _ => {
                let error = Diagnostic::error(span, format!("unknown condition `{word}(..)`"));
                return self.fail(error.help(SHAPE));
            }
        };
        let (mut input, mut parts) = (Cursor::inside(list), Vec::new());
        while !input.is_done() {
            parts.push(self.predicate(&mut input)?);
            self.comma(&mut input).then_some(())?;
        }
        Some(join(parts))
    }
}
