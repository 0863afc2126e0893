use std::convert::identity;

use super::{Kind, Tokens};

#[derive(Clone, Copy, Debug)]
enum Lexer {
    Between,
    Word,
    Number,
    Text,
    Escape,
    Comment,
}

impl Lexer {
    fn start(_: &mut Tokens) -> Self {
        Self::Between
    }

    // A call for each byte would cost as much as the work, so neither side leaves it to chance.
    #[inline(always)]
    fn handle(&mut self, byte: u8, tokens: &mut Tokens) {
        match self {
            Self::Between => *self = Self::begin(byte, tokens),
            Self::Word => match byte {
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => tokens.push_byte(byte),
                _ => {
                    tokens.finish(Kind::Word);
                    *self = Self::begin(byte, tokens);
                }
            },
            Self::Number => match byte {
                b'0'..=b'9' => tokens.push_digit(byte),
                _ => {
                    tokens.finish(Kind::Number);
                    *self = Self::begin(byte, tokens);
                }
            },
            Self::Text => match byte {
                b'"' => {
                    tokens.finish(Kind::Text);
                    *self = Self::Between;
                }
                b'\\' => *self = Self::Escape,
                _ => tokens.push_byte(byte),
            },
            Self::Escape => {
                tokens.push_byte(byte);
                *self = Self::Text;
            }
            Self::Comment => {
                if byte == b'\n' {
                    tokens.end_line();
                    *self = Self::Between;
                }
            }
        }
    }

    /// Takes a byte that continues no token.
    #[inline(always)]
    fn begin(byte: u8, tokens: &mut Tokens) -> Self {
        match byte {
            b' ' | b'\t' => Self::Between,
            b'\n' => {
                tokens.end_line();
                Self::Between
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                tokens.push_byte(byte);
                Self::Word
            }
            b'0'..=b'9' => {
                tokens.push_digit(byte);
                Self::Number
            }
            b'"' => Self::Text,
            b'#' => Self::Comment,
            _ => {
                tokens.symbol(byte);
                Self::Between
            }
        }
    }
}

lexer_bench! {
    event: identity,
    state: |lexer| *lexer,
}
