//! Transitions, from their labels to their blocks.

use super::choice::starts_choice;
use super::item::block;
use super::{Attributes, Cursor, Effect, Guard, Item, Name, Parser, Target, Transition, Trigger};
use crate::Diagnostic;
use crate::chart::{Binder, Choice, unraw};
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
        let (start, label) = (input.position(), self.label.take());
        let (trigger, guard) = self.trigger(word, input)?;
        let has_timer =
            matches!(trigger, Trigger::After(_) | Trigger::Every(_) | Trigger::When(Some(_)));
        if let Some(label) = label.as_ref().filter(|_| !has_timer) {
            self.report(misplaced_label(label));
        }
        let (label, choice) = (label.filter(|_| has_timer), Choice::Outcome(Effect::none(span)));
        let mut it = Transition { span, attrs, label, trigger, guard, statements: None, choice };
        match word {
            "goto" => {
                self.goto.get_or_insert(span);
                it.choice = Choice::Outcome(Effect {
                    targets: self.goto_names(input)?,
                    ..Effect::none(span)
                });
            }
            "forward" if input.is_pair(0, '=', '>') || input.is_word(0, "to") => {
                let error = Diagnostic::error(input.span(), "`forward` takes no target");
                return self.fail(
                    error.help("remove it: the event goes to the machine that this state runs"),
                );
            }
            "ignore" | "defer" | "forward"
                if input.is_pair(0, '=', '>') || matches!(input.word(0), Some("do" | "try")) =>
            {
                let message = format!("`{word}` takes neither a target nor a block");
                let error = Diagnostic::error(input.span(), message);
                return self.fail(error.help("to act on the event, write `on` instead"));
            }
            "ignore" | "defer" | "forward" => {}
            _ => self.rest_of_transition(input, start, &mut it)?,
        }
        if let Choice::Outcome(Effect { targets, block: None, .. }) = &it.choice {
            match (targets.is_empty(), &it.statements) {
                (true, Some(_)) => {}
                (true, None) => self.semicolon(input)?,
                (false, _) => self.after_targets(input)?,
            }
        }
        items.push(Item::Transition(Box::new(it)));
        Some(())
    }

    /// Passes `'name:`, if it is there, and keeps it for the item that follows.
    pub(super) fn pass_label(&mut self, input: &mut Cursor) {
        let Some((ident, length)) = input.label() else { return };
        let (help, text) = (format!("write `'{ident}: after 1s => Target;`"), unraw(&ident));
        self.labels.push(text.clone());
        self.label = Some(Name { ident, text });
        input.skip(length);
        if !input.eat_punct(':') {
            self.report(input.expected("`:`").help(help));
        }
    }

    fn trigger(&mut self, word: &str, input: &mut Cursor) -> Option<(Trigger, Option<Guard>)> {
        let mut trigger = match word {
            "goto" => return Some((Trigger::Goto, None)),
            "catch" => Trigger::Catch(self.caught(input)?),
            "await" => Trigger::Await(self.awaited(input)?),
            "on" => Trigger::On(self.patterns(input)?),
            "ignore" => Trigger::Ignore(self.patterns(input)?),
            "forward"
                if matches!(input.punct(0), Some(';' | '*' | '.')) || input.is_word(0, "if") =>
            {
                let help = "write `forward A | B;`, or `forward _;` for every event";
                return self.fail(input.expected("the name of an event").help(help));
            }
            "forward" => Trigger::Forward(self.patterns(input)?),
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

    /// The pattern after `catch`.
    fn caught(&mut self, input: &mut Cursor) -> Option<Binder> {
        let pattern = self.binder(input, "to take every error, write `catch _`")?;
        if input.is_colon(0) {
            let error = Diagnostic::error(input.span(), "the pattern of a `catch` has no type");
            return self.fail(error.help("remove it: the type is the one after `error:`"));
        }
        if self.list_goes_on(input) {
            return self.fail(input.expected("`|`").help("several errors are written `A | B`"));
        }
        Some(pattern)
    }

    /// All that follows the trigger, whose tokens run from `start`.
    fn rest_of_transition(
        &mut self,
        input: &mut Cursor,
        start: usize,
        it: &mut Transition,
    ) -> Option<()> {
        if input.eat_word("try") {
            it.statements = Some(self.braces_after("try", input)?);
            if input.is_word(0, "if") {
                let error = Diagnostic::error(input.span(), "a guard comes before `try`");
                return self.fail(error.help(
                    "to decide by what `try` has found, write `=> if condition { A } else { B }`",
                ));
            }
        }
        let mut effect = Effect::none(it.span);
        if self.arrow(input) {
            if starts_choice(input) {
                it.choice = self.choice(input)?;
                if input.is_word(0, "do") {
                    let error =
                        Diagnostic::error(input.span(), "a choice takes the place of the block");
                    let help = "give each outcome its own `do { .. }`, or put what they share in \
                                `try { .. }`";
                    return self.fail(error.help(help));
                }
                return Some(());
            }
            if input.is_group(0, Delimiter::Brace) || input.is_word(0, "do") {
                let help = "to run code and stay in the state, write `do { .. }` without `=>`";
                return self.fail(input.expected("the name of a state").help(help));
            }
            self.destination(input, &mut effect)?;
        } else if !input.is_word(0, "do") && !input.is_group(0, Delimiter::Brace) {
            return match it.statements {
                None => self.bare_trigger(input, start, it),
                Some(_) if input.is_punct(0, ';') || self.is_at_item(input) => Some(()),
                Some(_) => {
                    let error = input.expected("`=>`, `do` or `;`");
                    input.skip(1);
                    self.fail(error.help("write `trigger try { .. } => Target;`"))
                }
            };
        }
        if input.is_group(0, Delimiter::Brace) {
            self.report(missing_do(input.span(), &effect.targets));
            input.skip(1);
            // `=> Search { spot }` may have meant arguments, which would now be missed as well.
            return None;
        }
        if input.eat_word("do") {
            effect.block = Some(self.braces_after("do", input)?);
            if input.is_pair(0, '=', '>') {
                let error = Diagnostic::error(input.span(), "the target comes before the block");
                return self.fail(error.help(
                    "write `=> Target do { .. }`; code that must run before the state is left goes in `try { .. }`",
                ));
            }
        }
        if input.is_word(0, "try") {
            let error =
                Diagnostic::error(input.span(), "`try` comes before the target and the block");
            return self.fail(error.help("write `trigger try { .. } => Target do { .. }`"));
        }
        it.choice = Choice::Outcome(effect);
        Some(())
    }

    /// The targets, with any `external` before them.
    pub(super) fn destination(&mut self, input: &mut Cursor, effect: &mut Effect) -> Option<()> {
        if input.is_word(0, "external") && matches!(input.word(1), Some("match" | "if")) {
            let error = Diagnostic::error(input.span(), "`external` stands before a target");
            return self.fail(error.help("move it into each outcome that needs it"));
        }
        let leads_target = input.word(1).is_some_and(|word| word != "do")
            || input.is_group(1, Delimiter::Bracket)
            || input.is_group(1, Delimiter::None);
        effect.external = leads_target && input.eat_word("external");
        effect.targets = self.targets(input)?;
        Some(())
    }

    pub(super) fn braces_after(&mut self, word: &str, input: &mut Cursor) -> Option<Code> {
        let help = format!("the code goes in braces: `{word} {{ .. }}`");
        block(input).or_else(|| self.fail(input.expected("`{`").help(help)))
    }

    /// Checks a trigger that neither `=>` nor `do` follows.
    fn bare_trigger(&mut self, input: &Cursor, start: usize, it: &Transition) -> Option<()> {
        let is_ended = input.is_punct(0, ';');
        let ends_in_pattern = matches!(it.trigger, Trigger::Catch(_)) && it.guard.is_none();
        if let (Some(TokenTree::Group(last)), false) =
            (input.since(start).next_back(), ends_in_pattern)
        {
            let lacks_do = last.delimiter() == Delimiter::Brace
                && !ends_in_struct_literal(input, start, it)
                && (!is_ended || ends_in_stray_block(input, start, it));
            if lacks_do {
                return self.fail(missing_do(last.span_open(), &[]));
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
            Some("forward") if input.is_punct(1, ';') => {
                self.fail(error.help("write `forward Event;` in place of `on Event`"))
            }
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
pub(super) fn holds_code(braces: &Group) -> bool {
    let inner = Cursor::inside(braces);
    let is_field = inner.tree(1).is_none() || inner.is_punct(1, ',') || inner.is_colon(1);
    !(is_field
        || matches!(inner.word(0), Some("ref" | "mut"))
        || matches!(inner.punct(0), Some('.' | '#')))
}

pub(super) fn missing_do(span: Span, targets: &[Target]) -> Diagnostic {
    let help = match targets {
        [only] => format!("write `=> {} do {{ .. }}`", only.name.ident),
        _ => "write `do { .. }`".to_owned(),
    };
    Diagnostic::error(span, "expected `do` before a transition's block").help(help)
}

pub(super) fn misplaced_label(label: &Name) -> Diagnostic {
    Diagnostic::error(label.span(), "only a timer can have a label")
        .help("remove it, or move it before an `after`, an `every` or a `when .. for`")
}
