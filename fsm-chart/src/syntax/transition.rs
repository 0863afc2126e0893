//! Transitions, with their patterns and targets.

use super::expr::{code, expr_length};
use super::item::block;
use super::{Attributes, Cursor, Item, Name, Parser, Pattern, Target, Transition, Trigger};
use crate::Diagnostic;
use crate::chart::unraw;
use crate::code::Code;
use proc_macro2::{Delimiter, Group, Span, TokenTree};

impl Parser {
    /// The rest of a transition whose first word was `word`.
    pub(super) fn transition(
        &mut self,
        word: &str,
        span: Span,
        attrs: Attributes,
        input: &mut Cursor,
        items: &mut Vec<Item>,
    ) -> Option<()> {
        let start = input.position();
        let (trigger, guard) = self.trigger(word, input)?;
        let targets = Vec::new();
        let mut it =
            Transition { span, attrs, trigger, guard, external: false, targets, block: None };
        match word {
            "goto" => {
                self.goto.get_or_insert(span);
                it.targets = self.goto_names(input)?;
            }
            "ignore" | "defer" if input.is_pair(0, '=', '>') || input.is_word(0, "do") => {
                let message = format!("`{word}` takes neither a target nor a block");
                let error = Diagnostic::error(input.span(), message);
                return self.fail(error.help("to act on the event, write `on` instead"));
            }
            "ignore" | "defer" => {}
            _ => self.effect(input, start, &mut it)?,
        }
        if it.block.is_none() {
            if it.targets.is_empty() { self.semicolon(input)? } else { self.after_targets(input)? }
        }
        items.push(Item::Transition(Box::new(it)));
        Some(())
    }

    fn trigger(&mut self, word: &str, input: &mut Cursor) -> Option<(Trigger, Option<Code>)> {
        let mut trigger = match word {
            "goto" => return Some((Trigger::Goto, None)),
            "on" | "ignore" => Trigger::On(self.patterns(input)?),
            "defer" => Trigger::Defer(self.patterns(input)?, None),
            "after" => Trigger::After(self.duration(input)?),
            "every" => Trigger::Every(self.duration(input)?),
            "when" => Trigger::When(None),
            "always" => Trigger::Always,
            _ => Trigger::Done,
        };
        let has_guard = word == "when" || input.eat_word("if");
        let guard = if has_guard { Some(self.guard(input)?) } else { None };
        if input.is_word(0, "for") {
            let (Trigger::When(length) | Trigger::Defer(_, length)) = &mut trigger else {
                let message = format!("`for` does not go with `{word}`");
                let help = "write `when condition for 2s`, `defer Event for 2s` or `after 2s`";
                return self.fail(Diagnostic::error(input.span(), message).help(help));
            };
            input.skip(1);
            *length = Some(self.duration(input)?);
        }
        if input.is_word(0, "if") {
            let help = if has_guard {
                "join the two conditions with `&&`"
            } else {
                "the guard comes first: `defer Event if condition for 2s;`"
            };
            return self.fail(Diagnostic::error(input.span(), "unexpected `if`").help(help));
        }
        Some((trigger, guard))
    }

    /// The targets and the block. The trigger's tokens run from `start`.
    fn effect(&mut self, input: &mut Cursor, start: usize, it: &mut Transition) -> Option<()> {
        if self.arrow(input) {
            if input.is_group(0, Delimiter::Brace) || input.is_word(0, "do") {
                let help = "to run code and stay in the state, write `do { .. }` without `=>`";
                return self.fail(input.expected("the name of a state").help(help));
            }
            let leads_target = input.word(1).is_some_and(|word| word != "do")
                || input.is_group(1, Delimiter::Bracket)
                || input.is_group(1, Delimiter::None);
            it.external = leads_target && input.eat_word("external");
            it.targets = self.targets(input)?;
        } else if !input.is_word(0, "do") && !input.is_group(0, Delimiter::Brace) {
            return self.bare_trigger(input, start, it);
        }
        if input.is_group(0, Delimiter::Brace) {
            self.report(missing_do(input.span(), it));
            input.skip(1);
            // `=> Search { spot }` may have meant arguments, which would now be missed as well.
            return None;
        }
        if input.eat_word("do") {
            let help = "the code goes in braces: `do { .. }`";
            it.block = Some(block(input).or_else(|| self.fail(input.expected("`{`").help(help)))?);
            if input.is_pair(0, '=', '>') {
                let error = Diagnostic::error(input.span(), "the target comes before the block");
                return self.fail(error.help("write `=> Target do { .. }`"));
            }
        }
        Some(())
    }

    /// Checks a trigger that neither `=>` nor `do` follows.
    fn bare_trigger(&mut self, input: &Cursor, start: usize, it: &Transition) -> Option<()> {
        let is_ended = input.is_punct(0, ';');
        if let Some(TokenTree::Group(last)) = input.since(start).next_back() {
            let lacks_do = last.delimiter() == Delimiter::Brace
                && !ends_in_struct_literal(input, start, it)
                && (!is_ended || ends_in_stray_block(input, start, it));
            if lacks_do {
                return self.fail(missing_do(last.span_open(), it));
            }
        }
        if is_ended {
            return Some(());
        }
        let error = input.expected("`=>`, `do` or `;`");
        match input.word(0) {
            Some("when" | "where") if it.guard.is_none() => {
                self.fail(error.help("a guard is written `if condition`"))
            }
            Some("goto" | "to" | "then") => self.fail(error.help("write `=> Target;`")),
            Some("and") => self.fail(error.help("write `&&`")),
            Some("or") => self.fail(error.help("write `||`, or `|` between events")),
            _ if input.is_punct(0, ',') || self.is_at_item(input) => Some(()),
            _ => self.fail(error.help("a transition is written `trigger => Target do { .. }`")),
        }
    }

    /// Passes `=>`, or something plainly meant for it.
    pub(super) fn arrow(&mut self, input: &mut Cursor) -> bool {
        if input.eat_pair('=', '>') {
            return true;
        }
        let width = match (input.punct(0), input.punct(1)) {
            (Some('-' | '='), Some('>')) => 2,
            (Some('=' | ':'), None) => 1,
            _ => return false,
        };
        self.report(input.expected("`=>`").help("write `=>` before a target"));
        input.skip(width);
        true
    }

    fn patterns(&mut self, input: &mut Cursor) -> Option<Vec<Pattern>> {
        let mut patterns = Vec::new();
        input.eat_punct('|');
        loop {
            self.pattern(input, &mut patterns)?;
            let is_list = input.is_punct(0, ',') && input.word(1).is_some() && {
                input.skip(1);
                let is_list = !self.is_at_item(input);
                input.rewind(input.position() - 1);
                is_list
            };
            if is_list || input.is_pair(0, '|', '|') {
                self.report(input.expected("`|`").help("several events are written `A | B`"));
                input.skip(if is_list { 1 } else { 2 });
            } else if !input.eat_punct('|') {
                return Some(patterns);
            }
        }
    }

    fn pattern(&mut self, input: &mut Cursor, patterns: &mut Vec<Pattern>) -> Option<()> {
        let group =
            input.take_group(Delimiter::None).or_else(|| input.take_group(Delimiter::Parenthesis));
        if let Some(group) = group {
            let mut inner = Cursor::inside(&group);
            patterns.append(&mut self.patterns(&mut inner)?);
            if !inner.is_done() {
                return self.fail(inner.expected("`|`"));
            }
            // A `$path` fragment is followed by its payload.
            if let Some(Pattern { variant: Some(_), payload: last @ None }) = patterns.last_mut() {
                if group.delimiter() == Delimiter::None {
                    *last = payload(input);
                }
            }
        } else if input.eat_word("_") {
            patterns.push(Pattern { variant: None, payload: None });
        } else if input.is_punct(1, '@') {
            let error = Diagnostic::error(input.span(), "a pattern cannot bind the whole event");
            return self.fail(error.help("bind its payload instead, as in `Hit(damage)`"));
        } else {
            let variant = Some(self.unqualified_name(input, "an event")?);
            patterns.push(Pattern { variant, payload: payload(input) });
        }
        Some(())
    }

    /// The name of `what`. Of a path it is the last part, which is reported.
    pub(super) fn unqualified_name(&mut self, input: &mut Cursor, what: &str) -> Option<Name> {
        let span = input.span();
        let mut is_path = false;
        while input.word(0).is_some() {
            let width = if input.is_pair(1, ':', ':') { 3 } else { 2 };
            if width == 2 && !input.is_punct(1, '.') || input.word(width).is_none() {
                break;
            }
            input.skip(width);
            is_path = true;
        }
        if !is_path && input.word(0).is_some_and(|word| !super::words::is_rust_keyword(word)) {
            return input.take_name();
        }
        let name = self.name(input, &format!("the name of {what}"))?;
        let error = Diagnostic::error(span, format!("{what} is named without a path"));
        self.report(error.help(format!("write `{}` alone", name.ident)));
        Some(name)
    }

    pub(super) fn targets(&mut self, input: &mut Cursor) -> Option<Vec<Target>> {
        let Some(group) = input.take_group(Delimiter::Bracket) else {
            return Some(vec![self.target(input)?]);
        };
        let mut inner = Cursor::inside(&group);
        let mut targets = Vec::new();
        loop {
            targets.push(self.target(&mut inner)?);
            self.comma(&mut inner).then_some(())?;
            if inner.is_done() {
                return Some(targets);
            }
        }
    }

    fn target(&mut self, input: &mut Cursor) -> Option<Target> {
        if let Some(fragment) = input.take_group(Delimiter::None) {
            let mut inner = Cursor::inside(&fragment);
            let target = self.target(&mut inner)?;
            return if inner.is_done() { Some(target) } else { self.fail(inner.expected("`;`")) };
        }
        let name = self.unqualified_name(input, "a state")?;
        let mut arguments = Vec::new();
        if let Some(group) = input.take_group(Delimiter::Parenthesis) {
            let mut inner = Cursor::inside(&group);
            if inner.word(0).is_some() && inner.is_colon(1) {
                let error = Diagnostic::error(inner.span(), "arguments are not named");
                return self.fail(error.help("give the values alone, in the order of the fields"));
            }
            while !inner.is_done() {
                match expr_length(&inner) {
                    0 => return self.fail(inner.expected("an argument")),
                    length => arguments.push(code(inner.take(length))),
                }
                self.comma(&mut inner).then_some(())?;
            }
        }
        Some(Target { name, arguments })
    }

    fn goto_names(&mut self, input: &mut Cursor) -> Option<Vec<Target>> {
        let mut targets = Vec::new();
        loop {
            let name = self.unqualified_name(input, "a state")?;
            if input.is_group(0, Delimiter::Parenthesis) {
                let error = Diagnostic::error(input.span(), "`goto` cannot pass arguments");
                return self.fail(error.help("give the state's fields defaults, or use an event"));
            }
            targets.push(Target { name, arguments: Vec::new() });
            if !input.is_punct(0, ',') {
                return Some(targets);
            }
            input.skip(1);
            if input.is_punct(0, ';') {
                return Some(targets);
            }
            let is_name = input.is_punct(1, ',') || input.is_punct(1, ';');
            if !is_name && self.is_at_item(input) {
                input.rewind(input.position() - 1);
                return Some(targets);
            }
        }
    }

    /// The `;` after a target, in place of which people write several other things.
    pub(super) fn after_targets(&mut self, input: &mut Cursor) -> Option<()> {
        if input.is_word(0, "if") {
            let error = Diagnostic::error(input.span(), "a guard comes before the target");
            return self.fail(error.help("write `trigger if condition => Target;`"));
        }
        let lists_more = (input.is_punct(0, ',') || input.is_punct(0, '|'))
            && input.word(1).is_some_and(|word| !super::words::is_item_word(word))
            && (input.is_punct(2, ';') || input.is_punct(2, ','));
        if lists_more {
            let help = "several targets, one for each region, are written `[A, B]`";
            return self.fail(input.expected("`;`").help(help));
        }
        self.semicolon(input)
    }
}

fn payload(input: &mut Cursor) -> Option<Group> {
    input.take_group(Delimiter::Parenthesis).or_else(|| input.take_group(Delimiter::Brace))
}

/// Whether the braces that end a trigger's expression follow a type's name and hold its fields.
fn ends_in_struct_literal(input: &Cursor, start: usize, it: &Transition) -> bool {
    let mut passed = input.since(start).rev();
    let (Some(TokenTree::Group(braces)), Some(before)) = (passed.next(), passed.next()) else {
        return false;
    };
    let may_be_type = match before {
        // `ready {}` and `ready { go }` are likelier a variable and a block.
        TokenTree::Ident(name) => {
            unraw(name).starts_with(char::is_uppercase) || Cursor::inside(braces).is_punct(1, ':')
        }
        TokenTree::Group(fragment) => fragment.delimiter() == Delimiter::None,
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    };
    let ends_in_pattern = matches!(it.trigger, Trigger::On(_)) && it.guard.is_none();
    may_be_type && !ends_in_pattern && !holds_code(braces)
}

/// Whether the braces that end a trigger can be no part of its pattern or expression.
fn ends_in_stray_block(input: &Cursor, start: usize, it: &Transition) -> bool {
    let owns_block = |tree: &TokenTree| match tree {
        TokenTree::Ident(word) => ["match", "else", "unsafe", "const"].iter().any(|it| word == it),
        _ => false,
    };
    if let (Trigger::On(patterns), None) = (&it.trigger, &it.guard) {
        return patterns.last().and_then(|it| it.payload.as_ref()).is_some_and(holds_code);
    }
    let follows_operand = match input.since(start).nth_back(1) {
        Some(TokenTree::Ident(word)) => word != "if",
        Some(TokenTree::Punct(_)) | None => false,
        Some(_) => true,
    };
    follows_operand && !input.since(start).any(owns_block)
}

/// Whether braces start as no struct pattern or literal can.
fn holds_code(braces: &Group) -> bool {
    let inner = Cursor::inside(braces);
    let is_field = inner.tree(1).is_none() || inner.is_punct(1, ',') || inner.is_colon(1);
    !(is_field
        || matches!(inner.word(0), Some("ref" | "mut"))
        || matches!(inner.punct(0), Some('.' | '#')))
}

fn missing_do(span: Span, it: &Transition) -> Diagnostic {
    let help = match it.targets.as_slice() {
        [only] => format!("write `=> {} do {{ .. }}`", only.name.ident),
        _ => "write `do { .. }`".to_owned(),
    };
    Diagnostic::error(span, "expected `do` before a transition's block").help(help)
}
