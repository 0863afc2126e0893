//! The `match` or `if` that follows a transition's `=>`.

use super::attributes::{Owner, RawAttribute};
use super::expr::code;
use super::{Cursor, Effect, Guard, Parser};
use crate::Diagnostic;
use crate::chart::{Arm, Choice, MAX_OUTCOMES};
use crate::code::chain::body_of_head;
use proc_macro2::{Delimiter, Group};

const OUTCOME: &str = "Rust code goes in `do { .. }`; an outcome is that, a target, both, or a further `match` or `if`";

/// A chain of `else if` nests without any bracket, so its length needs a limit of its own.
const MAX_CHOICES: usize = MAX_OUTCOMES;

impl Parser {
    /// The whole choice of one transition, whose first word is at the cursor.
    pub(super) fn choice(&mut self, input: &mut Cursor) -> Option<Choice<Effect>> {
        (self.outcomes, self.choices) = (0, 0);
        self.outcome(input)
    }

    fn outcome(&mut self, input: &mut Cursor) -> Option<Choice<Effect>> {
        let is_choice = starts_choice(input);
        if input.is_group(0, Delimiter::Brace) || is_choice && input.word(0).is_none() {
            let group =
                input.take_group(Delimiter::Brace).or_else(|| input.take_group(Delimiter::None));
            return self.enclosed_outcome(&group?);
        }
        self.count_outcome(input)?;
        match input.word(0) {
            Some("match") => self.arms(input),
            Some("if") => self.branches(input),
            _ => self.effect(input).map(Choice::Outcome),
        }
    }

    /// Counts the outcome or choice at the cursor.
    fn count_outcome(&mut self, input: &Cursor) -> Option<()> {
        *if starts_choice(input) { &mut self.choices } else { &mut self.outcomes } += 1;
        if !self.has_too_many_outcomes() {
            return Some(());
        }
        let message = format!("too many outcomes: a transition may have {MAX_OUTCOMES}");
        let help = "join arms that end alike with `|`, or work out the differences in `try`";
        self.fail(Diagnostic::error(input.span(), message).help(help))
    }

    fn has_too_many_outcomes(&self) -> bool {
        self.outcomes > MAX_OUTCOMES || self.choices > MAX_CHOICES
    }

    /// An outcome that is no further choice.
    fn effect(&mut self, input: &mut Cursor) -> Option<Effect> {
        let mut effect = Effect { levels: self.arm_levels.clone(), ..Effect::none(input.span()) };
        if !matches!(input.word(0), Some("do" | "try")) {
            self.outcome_targets(input, &mut effect)?;
        }
        if input.is_group(0, Delimiter::Brace) {
            return self.fail(super::transition::missing_do(input.span(), &effect.targets));
        }
        if input.eat_word("do") {
            effect.block = Some(self.braces_after("do", input)?);
        }
        let (message, help) = match input.word(0) {
            Some("try") => (
                "a transition has one `try`, before its choice",
                "write `trigger try { .. } => match ..`, or use the outcome's `do { .. }`",
            ),
            Some("if") => ("a guard comes before `=>`", "write `Pattern if condition => Target,`"),
            _ => return Some(effect),
        };
        self.fail(Diagnostic::error(input.span(), message).help(help))
    }

    fn outcome_targets(&mut self, input: &mut Cursor, effect: &mut Effect) -> Option<()> {
        let is_target = input.word(0).is_some_and(|word| !super::words::is_rust_keyword(word))
            && !matches!(input.punct(1), Some('!' | '=' | '+' | '-'))
            && !(input.is_punct(1, '.')
                && input.word(0).is_some_and(|it| it.starts_with(char::is_lowercase)))
            || input.is_group(0, Delimiter::Bracket)
            || input.is_group(0, Delimiter::None);
        if !is_target {
            return self.fail(input.expected("a target or `do`").help(OUTCOME));
        }
        self.destination(input, effect)
    }

    /// One outcome, alone in braces or in a fragment of the user's macro.
    fn enclosed_outcome(&mut self, braces: &Group) -> Option<Choice<Effect>> {
        let mut inside = Cursor::inside(braces);
        if inside.is_done() {
            let error = Diagnostic::error(braces.span(), "expected an outcome, found nothing");
            return self.fail(error.help("to stay and do nothing, write `do {}`"));
        }
        let outcome = self.outcome(&mut inside)?;
        inside.eat_punct(';');
        if !inside.is_done() {
            return self.fail(inside.expected("`}`").help(OUTCOME));
        }
        Some(outcome)
    }

    /// How many tokens lie between the word at the cursor and its braces. It passes that word.
    fn head(&mut self, input: &mut Cursor, example: &str) -> Option<usize> {
        let braces = body_of_head(input.rest()).filter(|&at| input.is_group(at, Delimiter::Brace));
        let Some(at) = braces else {
            let word = input.found();
            let error = Diagnostic::error(
                input.span(),
                format!("this {word} needs a value, and then braces"),
            );
            return self.fail(error.help(format!("write `=> {example}`")));
        };
        input.skip(1);
        Some(at - 1)
    }

    fn arms(&mut self, input: &mut Cursor) -> Option<Choice<Effect>> {
        let span = input.span();
        let length = self.head(input, "match value { Pattern => Target, .. }")?;
        let scrutinee = code(input.take(length));
        let mut inside = Cursor::inside(&input.take_group(Delimiter::Brace)?);
        let (mut arms, mut is_whole) = (Vec::new(), true);
        while !inside.is_done() && !self.has_too_many_outcomes() {
            let start = inside.position();
            let arm = self.part(&mut inside, Self::arm);
            if arm.is_none() {
                is_whole = false;
                skip_arm(&mut inside, start);
            }
            arms.extend(arm.flatten());
        }
        if arms.is_empty() && is_whole {
            let error = Diagnostic::error(span, "this `match` has no arms");
            return self.fail(error.help("add one for each case: `Pattern => Target,`"));
        }
        is_whole.then_some(Choice::Match { scrutinee, arms })
    }

    fn arm(&mut self, input: &mut Cursor, raw: Vec<RawAttribute>) -> Option<Arm<Effect>> {
        let mut levels = self.attributes(raw, Owner::Transition).levels;
        let help = "an arm is written `Pattern => Target,`";
        let pattern = self.binder(input, help)?;
        let guard = if input.eat_word("if") { Some(self.guard(input)?) } else { None };
        if !self.arrow(input) {
            return self.fail(input.expected("`=>`").help(help));
        }
        let outer_levels = self.arm_levels.len();
        self.arm_levels.append(&mut levels);
        let choice = self.outcome(input);
        self.arm_levels.truncate(outer_levels);
        let choice = choice?;
        let end = input.last_span();
        let ends_in_braces = matches!(input.since(0).next_back(),
            Some(proc_macro2::TokenTree::Group(it)) if it.delimiter() == Delimiter::Brace);
        if ends_in_braces && !input.is_punct(0, ';') {
            input.eat_punct(',');
        } else {
            self.comma(input).then_some(())?;
        }
        let patterns = guard.iter().flat_map(|it| &it.clauses).filter_map(|it| it.pattern.as_ref());
        let guard_bindings = patterns.flat_map(|it| it.scan.bindings.clone()).collect();
        Some(Arm { pattern, guard: guard.map(|it| it.whole), guard_bindings, choice, end })
    }

    /// An `if` and all its `else if`s, which are read in a loop since no bracket limits them.
    fn branches(&mut self, input: &mut Cursor) -> Option<Choice<Effect>> {
        let mut chain = vec![self.branch(input)?];
        while input.is_word(0, "if") {
            self.count_outcome(input)?;
            chain.push(self.branch(input)?);
        }
        let mut choice = self.outcome(input)?;
        while let Some((Guard { whole, clauses }, then)) = chain.pop() {
            choice = Choice::If { condition: whole, clauses, branches: Box::new([then?, choice]) };
        }
        Some(choice)
    }

    /// From an `if` to just past its `else`. The chain goes on after a mistake within the braces.
    fn branch(&mut self, input: &mut Cursor) -> Option<(Guard, Option<Choice<Effect>>)> {
        let span = input.span();
        let length = self.head(input, "if condition { Target } else { Other }")?;
        let condition = self.condition(input, length)?;
        let then = self.enclosed_outcome(&input.take_group(Delimiter::Brace)?);
        if self.has_too_many_outcomes() {
            return None;
        }
        if !input.eat_word("else") {
            let error = Diagnostic::error(span, "an `if` after `=>` needs an `else`");
            let help = "add `else { do {} }` to stay; or make it a guard, before `=>`, to let \
                        other transitions try";
            return self.fail(error.help(help));
        }
        if !starts_choice(input) && !input.is_group(0, Delimiter::Brace) {
            return self.fail(input.expected("`{` or `if`").help("write `else { Target }`"));
        }
        Some((condition, then))
    }
}

/// Skips what is left of the arm that began at `start`. After braces it needs no comma to end.
fn skip_arm(input: &mut Cursor, start: usize) {
    let reached = input.position();
    let mut is_past_arrow = false;
    input.rewind(start);
    while !input.is_done() {
        is_past_arrow |= input.is_pair(0, '=', '>');
        let goes_on = matches!(input.word(1), Some("else" | "do" | "try" | "if"))
            || matches!(input.punct(1), Some(',' | ';' | '.' | '=' | '?'));
        let is_last = input.is_punct(0, ',')
            || is_past_arrow && input.is_group(0, Delimiter::Brace) && !goes_on;
        input.skip(1);
        if is_last && input.position() >= reached {
            break;
        }
    }
}

pub(super) fn starts_choice(input: &Cursor) -> bool {
    matches!(input.word(0), Some("match" | "if"))
        || input.group(0, Delimiter::None).is_some_and(|it| starts_choice(&Cursor::inside(it)))
}
