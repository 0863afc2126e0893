//! Durations: `1.5s` to exact nanoseconds, or else an expression.

use super::expr::{code, expr_length};
use super::{Cursor, Parser};
use crate::Diagnostic;
use crate::chart::Delay;
use proc_macro2::{Delimiter, Span, TokenTree};

const UNITS: &str = "a duration is written like `3s`, `250ms`, `40us`, `10ns` or `2min`";

impl Parser {
    pub(super) fn duration(&mut self, input: &mut Cursor) -> Option<Delay> {
        let length = expr_length(input);
        if length == 0 {
            return self.fail(input.expected("a duration").help(UNITS));
        }
        if let Some(mut inner) = literal_in_parentheses(input).filter(|_| length == 1) {
            input.skip(1);
            return self.duration(&mut inner);
        }
        let trees = input.take(length);
        if let [TokenTree::Literal(literal)] = &trees[..] {
            return self.literal_duration(literal.to_string(), literal.span(), input);
        }
        if let [TokenTree::Punct(sign), TokenTree::Literal(_)] = &trees[..] {
            if sign.as_char() == '-' {
                return self.fail(Diagnostic::error(sign.span(), "a duration cannot be negative"));
            }
        }
        for tree in &trees {
            let TokenTree::Literal(literal) = tree else { continue };
            let Some(nanos) = nanos(&literal.to_string()) else { continue };
            let message = format!("`{literal}` cannot be part of an expression");
            let call = match nanos {
                _ if nanos % 1_000_000_000 == 0 => format!("secs({})", nanos / 1_000_000_000),
                _ if nanos % 1_000_000 == 0 => format!("millis({})", nanos / 1_000_000),
                _ => format!("nanos({nanos})"),
            };
            let error = Diagnostic::error(literal.span(), message)
                .note("a duration is one literal, or else plain Rust");
            return self.fail(error.help(format!("write `Duration::from_{call}`")));
        }
        Some(Delay::Computed(code(trees)))
    }

    fn literal_duration(&mut self, text: String, span: Span, input: &mut Cursor) -> Option<Delay> {
        if let Some(nanos) = nanos(&text) {
            return Some(Delay::Literal { nanos, text, span });
        }
        let (number, suffix) = split(&text);
        let is_bare = suffix.is_empty()
            || suffix.starts_with(['i', 'u', 'f'])
                && suffix.ends_with(|c: char| c.is_ascii_digit());
        let (message, help) = if number.is_empty() {
            (format!("expected a duration, found `{text}`"), UNITS.to_owned())
        } else if !is_bare {
            let help = match respell(number, suffix) {
                Some(meant) => format!("write `{meant}`"),
                None => UNITS.to_owned(),
            };
            (format!("unknown unit `{suffix}` in a duration"), help)
        } else if let Some(meant) = input.word(0).and_then(|unit| respell(number, unit)) {
            input.skip(1);
            ("a duration's unit is joined to its number".to_owned(), format!("write `{meant}`"))
        } else {
            (
                format!("the duration `{text}` has no unit"),
                format!("write `{number}s` for seconds; {UNITS}"),
            )
        };
        self.report(Diagnostic::error(span, message).help(help));
        // Any length will do to keep the transition's code checked.
        Some(Delay::Literal { nanos: 1_000_000_000, text, span })
    }
}

/// The inside of the parentheses at the cursor, if they hold one literal.
fn literal_in_parentheses(input: &Cursor) -> Option<Cursor> {
    let inner = Cursor::inside(input.group(0, Delimiter::Parenthesis)?);
    matches!((inner.tree(0), inner.tree(1)), (Some(TokenTree::Literal(_)), None)).then_some(inner)
}

/// The literal that was meant by a unit spelt another way.
fn respell(number: &str, unit: &str) -> Option<String> {
    let unit = match unit.to_lowercase().as_str() {
        "s" | "sec" | "secs" | "second" | "seconds" => "s",
        "ms" | "msec" | "milli" | "millis" | "milliseconds" => "ms",
        "us" | "µs" | "μs" | "usec" | "micros" | "microseconds" => "us",
        "ns" | "nsec" | "nanos" | "nanoseconds" => "ns",
        "m" | "min" | "mins" | "minute" | "minutes" => "min",
        "h" | "hr" | "hour" | "hours" => {
            return Some(format!("{}min", number.parse::<u64>().ok()?.checked_mul(60)?));
        }
        _ => return None,
    };
    Some(format!("{number}{unit}"))
}

/// A literal's decimal number, with any exponent, and its suffix.
fn split(text: &str) -> (&str, &str) {
    let is_digit = |c: char| c.is_ascii_digit() || c == '_';
    let mut rest = text.trim_start_matches(|c| is_digit(c) || c == '.');
    if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
        let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if digits.starts_with(is_digit) {
            rest = digits.trim_start_matches(is_digit);
        }
    }
    text.split_at(text.len() - rest.len())
}

/// The length of a literal with a unit, saturated, less any fraction of a nanosecond.
fn nanos(text: &str) -> Option<u64> {
    /// More digits than this could overflow, and cannot change the result.
    const SIGNIFICANT: usize = 36;
    let (number, unit) = split(text);
    let (factor, unit_power) = match unit {
        "ns" => (1, 0),
        "us" => (1, 3),
        "ms" => (1, 6),
        "s" => (1, 9),
        "min" => (6, 10),
        _ => return None,
    };
    let number = number.replace('_', "");
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((&number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    let digits = digits.trim_start_matches('0');
    if digits.is_empty() {
        return Some(0);
    }
    let (kept, dropped) = digits.split_at(digits.len().min(SIGNIFICANT));
    let beyond = if exponent.starts_with('-') { i32::MIN } else { i32::MAX };
    let power = i64::from(exponent.parse().unwrap_or(beyond)) + unit_power + dropped.len() as i64
        - fraction.len() as i64;
    let scale = 10_u128.saturating_pow(u32::try_from(power.unsigned_abs()).unwrap_or(u32::MAX));
    let value = kept.parse::<u128>().ok()? * factor;
    let nanos = if power < 0 { value / scale } else { value.saturating_mul(scale) };
    Some(u64::try_from(nanos).unwrap_or(u64::MAX))
}
