//! Checks the user's code for what its place does not allow: intrinsics, and ways to end early.

use super::Resolver;
use crate::Diagnostic;
use crate::chart::{Events, StateId, unraw};
use crate::code::{Call, Code, Exits, Intrinsic};
use crate::syntax::Name;
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

/// Where a piece of code stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// A guard, or a scrutinee or condition of a choice.
    Guard,
    Try,
    /// `enter`, `exit` or `do`.
    Block,
    /// `update` or a phase.
    FrameHook,
    /// An argument, default or duration.
    Value,
    /// What an `await` waits for.
    Future,
    /// After `hooks:`.
    Hooks,
}

impl Resolver {
    /// The code, unless the generator or rustc would trip over an error that is already reported.
    ///
    /// An unknown name in `raise!` or `is_in!` leaves the code in, so editors still complete in it.
    pub(super) fn code(&mut self, code: Code, place: Place, state: StateId) -> Option<Code> {
        let code = if code.has_attribute { self.leave_to_rustc(code) } else { code };
        let mut code = code.with_labels(&self.labels.written);
        self.check_other_labels(&code);
        self.chart.can_be_cancelled |=
            self.chart.is_async && code.flow.may_await && place != Place::Future;
        let mut is_usable = self.check_exits(&code, place).is_some();
        if self.chart.error.is_some()
            && !matches!(place, Place::Value | Place::Future | Place::Hooks)
        {
            code.allow_failure();
        }
        for call in &code.calls {
            let mut checked = self.call(call, place, state);
            if call.intrinsic == Intrinsic::Raise && !code.has_attribute {
                checked = checked.and_then(|()| self.check_borrowed_event(call));
            }
            is_usable &= checked.is_some();
        }
        let is_spoiled =
            |(owner, name): &(_, String)| self.chart.holds(*owner, state) && code.mentions(name);
        (is_usable && !self.spoiled.iter().any(is_spoiled)).then_some(code)
    }

    /// Also catches `when Hit` and `if Patrol`, which rustc could only call unknown values.
    pub(super) fn guard(&mut self, guard: Code, state: StateId) -> Option<Code> {
        if let Some(name) = camel_case_name(guard.tokens.clone()) {
            let text = unraw(&name);
            let is_declared = matches!(self.chart.events, Events::Declared { .. });
            if is_declared && self.events.contains_key(&text) {
                let message = format!("`{text}` is an event, not a condition");
                let error = Diagnostic::error(name.span(), message);
                return self.fail(error.help(format!("write `on {text}` to react to it")));
            }
            if self.chart.state_named(&text).is_some() {
                let message = format!("`{text}` is a state, not a condition");
                let error = Diagnostic::error(name.span(), message);
                return self.fail(error.help(format!("write `is_in!({text})`")));
            }
        }
        self.code(guard, Place::Guard, state)
    }

    fn check_exits(&mut self, code: &Code, place: Place) -> Option<()> {
        let Exits { question, bare_return, error_return, failing_macro, .. } = code.exits;
        if let Some(span) = bare_return.filter(|_| place == Place::Try) {
            let error = Diagnostic::error(
                span,
                "a bare `return` is not allowed in `try`, which can end early only by an error",
            )
            .note("the transition is already chosen, and what follows needs the variables");
            return self.fail(
                error.help(
                    "to pass the transition over, bind in its guard: `if let Some(x) = value`",
                ),
            );
        }
        // Without `error:`, a macro of such a name may do anything.
        let failing_macro = failing_macro.filter(|_| self.chart.error.is_some());
        let failures =
            [(question, "`?`"), (error_return, "`return Err(..)`"), (failing_macro, "failing")];
        let Some((span, what)) = failures.into_iter().find_map(|(span, what)| Some((span?, what)))
        else {
            return Some(());
        };
        self.fail(match (place, &self.chart.error) {
            (Place::Value, Some(_)) => Diagnostic::error(
                span,
                format!("{what} is not allowed in an argument, a default or a duration"),
            )
            .note("they are evaluated in the middle of a step, which cannot be abandoned")
            .help(
                "work the value out in the transition's `try { let value = ..?; }`, and pass it on",
            ),
            (Place::Future, _) => Diagnostic::error(
                span,
                format!("{what} is not allowed in making a future"),
            )
            .help(
                "move it into the future, as in `async { .. }`, and look at the result after `=>`",
            ),
            (Place::Hooks, Some(_)) => {
                Diagnostic::error(span, format!("{what} is not allowed in `hooks:`"))
                    .help("name a context parameter, or a part of one")
            }
            // Without `error:`, a `?` there gives the value `None` or `Err`.
            (Place::Value | Place::Hooks, _) | (_, Some(_)) => return Some(()),
            (_, None) => {
                Diagnostic::error(span, format!("{what} needs the machine to have an error type"))
                    .help(
                        "add `error: YourError;` to the machine's body, or handle the failure here",
                    )
            }
        })
    }

    fn call(&mut self, call: &Call, place: Place, state: StateId) -> Option<()> {
        if let Some(error) = misplaced(call, place) {
            return self.fail(error);
        }
        let (name, noun, example) = match call.intrinsic {
            Intrinsic::Reset => return self.reset(call, state),
            Intrinsic::Raise => ("raise", "an event", "Hit(3)"),
            Intrinsic::IsIn => ("is_in", "a state", "Idle"),
            Intrinsic::Elapsed | Intrinsic::State if call.arguments.is_empty() => return Some(()),
            Intrinsic::Elapsed => {
                let error = Diagnostic::error(call.span, "`elapsed!` takes no arguments");
                return self.fail(error.help("`elapsed!()` times the state that holds the code"));
            }
            Intrinsic::State => {
                let error = Diagnostic::error(call.span, "`state!` takes no arguments");
                return self.fail(error.help("to test for a state, write `is_in!(Name)`"));
            }
        };
        let malformed = |span| {
            Diagnostic::error(span, format!("`{name}!` takes the name of {noun}"))
                .help(format!("write it like `{name}!({example})`, once for each"))
        };
        let Some((ident, rest)) = call.subject() else { return self.fail(malformed(call.span)) };
        if let Some(last) = path_end(&rest) {
            let error = Diagnostic::error(ident.span(), format!("{noun} is named without a path"));
            return self.fail(error.help(format!("write `{last}` alone")));
        }
        let mut rest = rest.into_iter().peekable();
        if call.intrinsic == Intrinsic::Raise {
            rest.next_if(
                |it| matches!(it, TokenTree::Group(it) if it.delimiter() != Delimiter::Bracket),
            );
        }
        rest.next_if(|it| matches!(it, TokenTree::Punct(it) if it.as_char() == ','));
        if let Some(surplus) = rest.next() {
            return self.fail(malformed(surplus.span()));
        }
        let subject = Name { text: unraw(&ident), ident };
        if call.intrinsic == Intrinsic::Raise {
            self.check_not_value(&subject)?;
            self.event(&subject);
        } else {
            self.state(&subject, "`is_in!`");
        }
        Some(())
    }

    /// A raised event outlives its block, so a reference to one can only be to a constant.
    fn check_borrowed_event(&mut self, raise: &Call) -> Option<()> {
        let Some(reference) = &self.event_reference else { return Some(()) };
        let (span, message, help) = if reference.mutability.is_some() {
            (
                raise.span,
                "`raise!` does not go with events that are passed by `&mut`",
                "take events by value, or by `&` if all that are raised are constant",
            )
        } else if !raise.has_constant_payload() {
            (
                raise.payload().map_or(raise.span, |payload| payload.span()),
                "with events that are passed by `&`, a raised payload must be constant",
                "give it only literals and constants, or take events by value",
            )
        } else {
            return Some(());
        };
        let error = Diagnostic::error(span, message).note(
            "a raised event waits until the step ends, and the machine has nowhere to keep it",
        );
        self.fail(error.help(help))
    }
}

fn misplaced(call: &Call, place: Place) -> Option<Diagnostic> {
    let (message, note, help) = match (call.intrinsic, place) {
        (Intrinsic::Raise, Place::Guard | Place::Value | Place::Future | Place::Hooks) => (
            "`raise!` is allowed only in a block",
            "guards and values are evaluated while a step is being worked out",
            "move it to a `do`, `enter`, `exit` or `update` block",
        ),
        (Intrinsic::Raise, Place::Try) => (
            "`raise!` is not allowed in `try`",
            "the step may yet be abandoned, or lose a conflict between regions",
            "move it to the transition's `do` block",
        ),
        (Intrinsic::Reset, Place::Guard | Place::Value | Place::Future | Place::Hooks) => (
            "`reset!` is allowed only in a block, a hook or `try`",
            "guards and values are evaluated while a step is being worked out",
            "move it to a `try`, `do`, `enter`, `exit` or `update` block",
        ),
        (Intrinsic::State, Place::Block | Place::Value | Place::Hooks) => (
            "`state!` is allowed only in guards, and in the hooks of `update` and phases",
            "elsewhere the machine is between states",
            "test for a state with `is_in!(Name)`",
        ),
        (Intrinsic::Elapsed | Intrinsic::IsIn, Place::Hooks) => (
            "`elapsed!` and `is_in!` are not allowed in `hooks:`",
            "it is evaluated in the middle of steps, and belongs to no state",
            "name a context parameter, or a part of one",
        ),
        _ => return None,
    };
    Some(Diagnostic::error(call.span, message).note(note).help(help))
}

/// The last name of a path whose first was just passed.
fn path_end(rest: &TokenStream) -> Option<Ident> {
    let is_colon = |tree: &TokenTree| matches!(tree, TokenTree::Punct(it) if it.as_char() == ':');
    let mut trees = rest.clone().into_iter().peekable();
    let mut last = None;
    while trees.next_if(is_colon).is_some() {
        if let Some(TokenTree::Ident(name)) = trees.next_if(|tree| !is_colon(tree)) {
            last = Some(name);
        }
    }
    last
}

/// The name, if the tokens are `Name` or `Name(..)`, spelt as no variable, function or constant is.
fn camel_case_name(tokens: TokenStream) -> Option<Ident> {
    let mut trees = tokens.into_iter();
    let (Some(TokenTree::Ident(name)), None | Some(TokenTree::Group(_)), None) =
        (trees.next(), trees.next(), trees.next())
    else {
        return None;
    };
    let text = unraw(&name);
    (text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase)).then_some(name)
}
