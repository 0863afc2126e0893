use fsm_core::fsm;

use super::{Kind, Tokens};

fsm! {
    #[fsm(inline)]
    pub machine Lexer(tokens: &mut Tokens) {
        events { Byte(u8) }

        state Code {
            on Byte(b' ' | b'\t') => Between;
            on Byte(b'\n') => Between do { tokens.end_line() }
            on Byte(byte @ (b'a'..=b'z' | b'A'..=b'Z' | b'_')) => Word do { tokens.push_byte(byte) }
            on Byte(digit @ b'0'..=b'9') => Number do { tokens.push_digit(digit) }
            on Byte(b'"') => Text;
            on Byte(b'#') => Comment;
            on Byte(byte) => Between do { tokens.symbol(byte) }

            state Between;
            state Word {
                exit { tokens.finish(Kind::Word) }
                on Byte(byte @ (b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')) do {
                    tokens.push_byte(byte)
                }
            }
            state Number {
                exit { tokens.finish(Kind::Number) }
                on Byte(digit @ b'0'..=b'9') do { tokens.push_digit(digit) }
            }
        }
        state Text {
            on Byte(b'"') => Between do { tokens.finish(Kind::Text) }
            on Byte(b'\\') => Escape;
            on Byte(byte) do { tokens.push_byte(byte) }
        }
        state Escape { on Byte(byte) => Text do { tokens.push_byte(byte) } }
        state Comment { on Byte(b'\n') => Between do { tokens.end_line() } }
    }
}

lexer_bench! {
    event: LexerEvent::Byte,
    state: Lexer::state,
}
