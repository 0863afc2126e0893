//! `run name: Machine(arguments);`.

use super::expr::{angle_length, code};
use super::switch::List;
use super::{ChildCall, Cursor, Item, OldName, Parser, Run};
use crate::Diagnostic;
use proc_macro2::{Delimiter, Span, TokenStream};

const FORM: &str = "write `run name: Machine(arguments);`";

impl Parser {
    pub(super) fn run(
        &mut self,
        span: Span,
        was: Vec<OldName>,
        input: &mut Cursor,
        items: &mut Vec<Item>,
    ) -> Option<()> {
        if !input.is_colon(1) {
            let error = Diagnostic::error(input.span(), "a child machine needs a name and a type");
            return self.fail(error.help(FORM));
        }
        let name = self.name(input, "a name for the child machine")?;
        input.skip(1);
        let call = self.child_call(input);
        let is_read = call.is_some();
        items.push(Item::Run(Run { span, name, call, was }));
        // An `await` without a future starts no item: it has lost its dot.
        let lacks_dot = input.is_word(0, "await") && input.is_punct(1, ';');
        let is_at_end = self.is_at_item(input) || matches!(input.punct(0), Some(';' | ','));
        if is_read && (lacks_dot || !is_at_end) {
            let help = "only `.await` may follow the arguments; to go on when the child finishes, add `done => Target;`";
            let error = input.expected("`;`").help(help);
            input.skip(usize::from(lacks_dot));
            return self.fail(error);
        }
        if is_read { self.semicolon(input) } else { None }
    }

    fn child_call(&mut self, input: &mut Cursor) -> Option<ChildCall> {
        let length = path_length(input);
        if length == 0 {
            return self.fail(input.expected("the name of a machine").help(FORM));
        }
        if let Some(method) = constructor(input, length) {
            let error = Diagnostic::error(
                input.span(),
                format!("`run` takes a machine's type, not its `{method}`"),
            );
            return self.fail(
                error.help(format!("remove `::{method}`: entering the state starts the child")),
            );
        }
        let ty: TokenStream = input.take(length).into_iter().collect();
        self.rust(
            ty.clone(),
            input.last_span(),
            "this type",
            <syn::Type as syn::parse::Parse>::parse,
        )?;
        let Some(arguments) = input.take_group(Delimiter::Parenthesis) else {
            let help = "the child's context follows in parentheses, which may be empty";
            return self.fail(input.expected("`(`").help(help));
        };
        let arguments = code(vec![self.switched(arguments, List::Flat).into()]);
        let mut wait = None;
        if input.is_punct(0, '.') && input.is_word(1, "await") {
            input.skip(1);
            wait = Some(input.span());
            input.skip(1);
        }
        if input.is_punct(0, '?') {
            let error = Diagnostic::error(input.span(), "`run` takes no `?`");
            self.report(
                error.help("remove it: under `error:`, the child's errors are the machine's"),
            );
            input.skip(1);
        }
        Some(ChildCall { ty, arguments, wait })
    }
}

/// The last word of a path such as `Attack::start`, whose other words are no module's.
fn constructor(input: &Cursor, length: usize) -> Option<&str> {
    let owner = length.checked_sub(4)?;
    let is_type = input.word(owner).is_none_or(|word| word.starts_with(char::is_uppercase));
    let method = input.word(length - 1).filter(|_| is_type)?;
    matches!(method, "start" | "try_start" | "new").then_some(method)
}

/// How many tokens the path at the cursor has. Parentheses are no part of it, as they would be of a type.
fn path_length(input: &Cursor) -> usize {
    let (mut at, mut wants_name) = (0, true);
    loop {
        let is_name = input.word(at).is_some() || input.is_group(at, Delimiter::None);
        let (length, is_separator) = match angle_length(input, at) {
            Some(length) => (length, false),
            None if input.is_pair(at, ':', ':') => (2, true),
            None if is_name && wants_name => (1, false),
            None => return at,
        };
        (at, wants_name) = (at + length, is_separator);
    }
}
