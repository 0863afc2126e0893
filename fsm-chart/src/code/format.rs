//! The variables that a format string names.

use super::token::{Kind, Token};

/// The value of a string literal that has a `{`, be it written or escaped.
pub(super) fn string_with_braces(token: &Token) -> Option<String> {
    if !matches!(token.kind, Kind::Literal) {
        return None;
    }
    let mut text = token.tree.to_string();
    if !text.starts_with('r') && text.contains('\\') {
        text = unescape(&text);
    }
    text.contains('{').then_some(text)
}

/// Decodes the escapes that can stand for a brace or a letter. Any other becomes a space.
fn unescape(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        let (digits, after) = match escape.as_bytes() {
            [b'\n' | b'\r', ..] => {
                rest = escape.trim_ascii_start();
                continue;
            }
            [b'x', ..] => escape[1..].split_at_checked(2).unwrap_or_default(),
            [b'u', b'{', ..] => escape[2..].split_once('}').unwrap_or_default(),
            _ => ("", escape.get(1..).unwrap_or(escape)),
        };
        let number = u32::from_str_radix(&digits.replace('_', ""), 16).ok();
        text.push(number.and_then(char::from_u32).unwrap_or(' '));
        rest = after;
    }
    text + rest
}

/// The names in `{name}`, `{:name$}` and `{:.name$}`, as the standard library reads them.
pub(super) fn captures(mut rest: &str) -> Vec<&str> {
    let mut names = Vec::new();
    while let Some((_, placeholder)) = rest.split_once('{') {
        if let Some(after_escape) = placeholder.strip_prefix('{') {
            rest = after_escape;
            continue;
        }
        let (argument, after) = placeholder.split_at(placeholder.find([':', '}']).unwrap_or(0));
        push_name(&mut names, argument.trim());
        let options = after.strip_prefix(':').map_or(after, without_fill);
        let Some((mut options, after)) = options.split_once('}') else { break };
        while let Some((count, later)) = options.split_once('$') {
            push_name(&mut names, count.rsplit(is_separator).next().unwrap_or(count));
            options = later;
        }
        rest = after;
    }
    names
}

/// Every word between a `{` and the next `}`, which a macro that is not known may take for a name.
pub(super) fn words_in_braces(text: &str) -> Vec<&str> {
    let mut words = captures(text);
    for opened in text.split('{').skip(1) {
        let inside = opened.split_once('}').map_or(opened, |(inside, _)| inside);
        for word in inside.split(is_separator) {
            push_name(&mut words, word);
        }
    }
    words
}

/// Any character can fill, even a `}` or a `$`.
fn without_fill(options: &str) -> &str {
    let mut characters = options.chars();
    characters.next();
    characters.as_str().strip_prefix(['<', '^', '>']).unwrap_or(options)
}

/// Leading digits are a position, or the `0` that pads a width.
fn push_name<'a>(names: &mut Vec<&'a str>, word: &'a str) {
    let name = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if !name.is_empty() {
        names.push(name);
    }
}

/// A name can have marks that are neither letters nor digits, though none of them is ASCII.
fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter.is_ascii() && !letter.is_ascii_alphanumeric() && letter != '_'
}
