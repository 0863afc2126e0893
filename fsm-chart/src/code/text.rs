//! Tokens as one line of text, for messages, tables and diagrams.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// What the text so far ends with, which decides whether a space follows.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    /// An opening bracket, a prefix operator, `.` or `::`.
    Tight,
    /// A name, literal or closing bracket.
    Operand,
    /// A keyword, separator or binary operator.
    Loose,
}

/// The tokens spaced much as rustfmt would, the same inside and outside the compiler.
pub fn text(tokens: &TokenStream) -> String {
    let mut text = String::new();
    write(&mut text, tokens.clone(), Last::Tight, false);
    text
}

/// The same for a type, in which every `<` opens generic arguments.
pub fn type_text(tokens: &TokenStream) -> String {
    let mut text = String::new();
    write(&mut text, tokens.clone(), Last::Tight, true);
    text
}

fn write(text: &mut String, tokens: TokenStream, mut last: Last, is_type: bool) -> Last {
    let mut trees = tokens.into_iter().peekable();
    let mut angles = 0;
    let mut in_closure_parameters = false;
    while let Some(tree) = trees.next() {
        let mut put = |piece: &str, clings: bool| {
            if last != Last::Tight && !clings {
                text.push(' ');
            }
            text.push_str(piece);
        };
        last = match tree {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::None => {
                        last = write(text, group.stream(), last, is_type);
                        continue;
                    }
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace if group.stream().is_empty() => ("{", "}"),
                    Delimiter::Brace => ("{ ", " }"),
                };
                put(open, last == Last::Operand && group.delimiter() != Delimiter::Brace);
                write(text, group.stream(), Last::Tight, is_type);
                text.push_str(close);
                Last::Operand
            }
            TokenTree::Punct(mut punct) => {
                let mut symbol = punct.to_string();
                while let Some(TokenTree::Punct(next)) = trees.peek() {
                    if punct.spacing() == Spacing::Alone || !is_operator(&format!("{symbol}{next}"))
                    {
                        break;
                    }
                    punct = next.clone();
                    symbol.push(punct.as_char());
                    trees.next();
                }
                let (clings, next) = match symbol.as_str() {
                    "<" if is_type || last == Last::Tight || angles > 0 => {
                        angles += 1;
                        (true, Last::Tight)
                    }
                    ">" | ">>" if angles > 0 => {
                        angles -= symbol.len().min(angles);
                        (true, Last::Operand)
                    }
                    "." | "::" | ".." | "..=" => (last == Last::Operand, Last::Tight),
                    "," | ";" | ":" => (true, Last::Loose),
                    "|" if in_closure_parameters => {
                        in_closure_parameters = false;
                        (true, Last::Loose)
                    }
                    "|" if last != Last::Operand
                        && trees.clone().any(|it| super::is_punct(Some(&it), '|')) =>
                    {
                        in_closure_parameters = true;
                        (false, Last::Tight)
                    }
                    "?" => (true, Last::Operand),
                    "!" if last == Last::Operand => (true, Last::Operand),
                    "'" | "$" | "#" => (false, Last::Tight),
                    "!" | "-" | "*" | "&" | "&&" if last != Last::Operand => (false, Last::Tight),
                    _ => (false, Last::Loose),
                };
                put(&symbol, clings);
                next
            }
            TokenTree::Ident(word) => {
                let word = word.to_string();
                put(&word, false);
                let is_keyword = ["as", "else", "if", "in", "let", "match", "move", "mut", "ref"]
                    .contains(&word.as_str());
                if is_keyword { Last::Loose } else { Last::Operand }
            }
            TokenTree::Literal(literal) => {
                put(
                    &literal
                        .to_string()
                        .replace('\r', "")
                        .replace('\n', "\\n")
                        .replace('\t', "\\t"),
                    false,
                );
                Last::Operand
            }
        };
    }
    last
}

fn is_operator(symbol: &str) -> bool {
    ":: .. ..= -> => == != <= >= && || << >> += -= *= /= %= ^= &= |= <<= >>="
        .split(' ')
        .any(|known| known == symbol)
}
