//! Context parameters and fields, which are both lists of `name: Type`.

use super::attributes::Owner;
use super::{Cursor, Name, OldName, Parser, Variable, Variables};
use crate::Diagnostic;
use proc_macro2::{Group, Ident};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Parameter,
    Field,
}

impl Role {
    fn noun(self) -> &'static str {
        match self {
            Self::Parameter => "context parameter",
            Self::Field => "field",
        }
    }
}

impl Parser {
    pub(super) fn variables(&mut self, group: &Group, role: Role) -> Variables {
        let mut input = Cursor::inside(group);
        let mut variables = Variables::default();
        while !input.is_done() {
            let mut start = input.position();
            let variable = self.part(&mut input, |parser, input, raw| {
                let owner = if role == Role::Field { Owner::Field } else { Owner::Other };
                let was = parser.attributes(raw, owner).was;
                start = input.position();
                let mut unwanted = Variables::default();
                let into = if parser.switches.is_off { &mut unwanted } else { &mut variables };
                parser.variable(input, role, was, into)
            });
            if variable.is_none() || !self.comma(&mut input) {
                // A later comma may lie inside a type, so nothing after the error can be trusted.
                variables.is_partial = true;
                input.rewind(start);
                while !input.is_done() {
                    match input.take_name() {
                        Some(name) => variables.spoiled.push(name.text),
                        None => input.skip(1),
                    }
                }
            }
        }
        variables
    }

    pub(super) fn variable(
        &mut self,
        input: &mut Cursor,
        role: Role,
        was: Vec<OldName>,
        into: &mut Variables,
    ) -> Option<()> {
        let noun = role.noun();
        let is_prefix = |at| input.is_punct(at, '&') || input.is_word(at, "mut");
        let prefix = (0..2).take_while(|&at| is_prefix(at)).count();
        if input.is_word(prefix, "self") {
            input.skip(prefix);
            let error = Diagnostic::error(input.span(), format!("`self` cannot be a {noun}"))
                .note("the machine's own methods use that name")
                .help("give it a name and a type, as in `owner: &mut Owner`");
            self.report(error);
            into.spoiled.push("self".to_owned());
            input.skip(1);
            return if input.is_punct(0, ':') { None } else { Some(()) };
        }
        let is_mut = input.is_word(0, "mut");
        if is_mut {
            let help = match role {
                Role::Parameter => "remove it; to change the caller's value, take `&mut T`",
                Role::Field => "remove it; blocks already see each field as `&mut T`",
            };
            let error = Diagnostic::error(input.span(), format!("a {noun} cannot be `mut`"));
            self.report(error.help(help));
            input.skip(1);
        }
        let name = self.variable_name(input, noun, into.list.len())?;
        into.spoiled.extend(is_mut.then(|| name.text.clone()));
        let ty = self.ty(input)?;
        let mut default = None;
        if input.is_punct(0, '=') {
            let span = input.span();
            input.skip(1);
            default = Some(self.expr(input, "a default value")?);
            if role == Role::Parameter {
                let error = Diagnostic::error(span, "a context parameter cannot have a default");
                self.report(error.help("the caller passes it to each call; a field can have one"));
            }
        }
        into.list.push(Variable { name, ty, default, was });
        Some(())
    }

    /// The name and its colon.
    fn variable_name(&mut self, input: &mut Cursor, noun: &str, index: usize) -> Option<Name> {
        if !input.is_punct(1, ':') || input.is_pair(1, ':', ':') && !input.is_punct(3, ':') {
            let error =
                Diagnostic::error(input.span(), format!("a {noun} needs a name and a type"));
            return self.fail(error.help("write `name: Type`"));
        }
        let name = if input.is_word(0, "_") {
            let error = Diagnostic::error(input.span(), format!("a {noun} needs a name"));
            self.report(error.help("any name will do: an unused one never warns"));
            let text = format!("__unnamed_{index}");
            let ident = Ident::new(&text, input.span());
            input.skip(1);
            Name { ident, text }
        } else {
            self.name(input, &format!("the name of a {noun}"))?
        };
        input.skip(1);
        Some(name)
    }
}
