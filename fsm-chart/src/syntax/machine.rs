//! A machine's first line, and the headers that only its body may hold.

use super::attributes::{Owner, RawAttribute};
use super::expr::angle_length;
use super::variables::Role;
use super::words::is_item_word;
use super::{Cursor, Machine, Parser, State, Variables};
use crate::Diagnostic;
use crate::chart::{Kind, Options};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use std::collections::HashMap;
use std::mem::take;
use syn::parse::Parse;

const SHAPE: &str = "a machine is written `machine Name(context) { .. }`";

impl Parser {
    /// Parses one machine, or else skips it.
    pub(super) fn machine(&mut self, input: &mut Cursor) -> Option<Machine> {
        let start = input.position();
        let machine = self.part(input, Self::declaration);
        if machine.is_none() {
            input.rewind(start);
            input.skip(1);
            while !input.is_done() && !starts_machine(input, start) {
                input.skip(1);
            }
        }
        machine.flatten().filter(|_| !self.is_lost && !self.is_past_limit)
    }

    /// Reports a machine whose name is taken. Two may share one while their conditions are open.
    pub(super) fn is_new(&mut self, machine: &Machine, names: &mut HashMap<String, Span>) -> bool {
        let name = &machine.body.name;
        if machine.is_in_doubt {
            return true;
        }
        let Some(first) = names.insert(name.text.clone(), name.span()) else { return true };
        self.report(name.duplicate("machine", first).help("rename one of them"));
        false
    }

    fn declaration(&mut self, input: &mut Cursor, raw: Vec<RawAttribute>) -> Option<Machine> {
        let mut options = Options::default();
        let attrs = self.attributes(raw, Owner::Machine(&mut options));
        let is_async_early = input.is_word(0, "async") && input.is_word(1, "pub");
        if is_async_early {
            let error = Diagnostic::error(input.span(), "`async` comes after the visibility");
            self.report(error.help("write `pub async machine`"));
            input.skip(1);
        }
        let vis = self.visibility(input)?;
        let is_async = input.eat_word("async") || is_async_early;
        self.machine_word(input)?;
        let name = self.name(input, "the machine's name")?;
        let mut generics = self.generics(input)?;
        let context = match input.take_group(Delimiter::Parenthesis) {
            Some(group) => self.variables(&group, Role::Parameter),
            None => Variables::default(),
        };
        self.is_lost |= context.is_partial;
        generics.where_clause = self.where_clause(input)?;
        let Some(braces) = input.take_group(Delimiter::Brace) else {
            return self.fail(input.expected("`{`").help(SHAPE));
        };
        let mut inside = Cursor::inside(&braces);
        if self.switches.is_off {
            self.switches.machine_off = Some(name.ident.clone());
            inside.skip(inside.rest().len());
        }
        self.find_phases(&inside);
        let (items, is_partial) = self.items(&mut inside);
        let fields = Variables::default();
        Some(Machine {
            vis,
            is_async,
            generics,
            context,
            options,
            headers: take(&mut self.headers),
            body: State { attrs, kind: Kind::Plain, name, fields, items, is_partial },
            braces: braces.span(),
            unread: take(&mut self.unread),
            switched_off: take(&mut self.switches.names_off),
            is_in_doubt: self.switches.is_in_doubt(),
            goto: self.goto,
            labels: take(&mut self.labels),
            has_errors: !self.errors.is_empty(),
        })
    }

    fn visibility(&mut self, input: &mut Cursor) -> Option<syn::Visibility> {
        let length = if input.is_word(0, "pub") {
            1 + usize::from(input.is_group(1, Delimiter::Parenthesis))
        } else if input.is_group(0, Delimiter::None) {
            1
        } else {
            return Some(syn::Visibility::Inherited);
        };
        let tokens = input.take(length).into_iter().collect();
        self.rust(tokens, input.last_span(), "this visibility", syn::Visibility::parse)
    }

    fn machine_word(&mut self, input: &mut Cursor) -> Option<()> {
        if input.eat_word("machine") {
            return Some(());
        }
        let error = input.expected("`machine`");
        match (input.word(0), input.word(1)) {
            (Some("state"), Some("machine")) => input.skip(2),
            (Some(word), _) if is_item_word(word) => {
                return self.fail(error.help("states and events go inside `machine Name { .. }`"));
            }
            (Some("use" | "fn" | "impl" | "const" | "static" | "type" | "mod" | "enum"), _) => {
                return self.fail(error.help("`fsm!` holds only machines; move this out of it"));
            }
            (Some("struct"), _) if !declares_state(input) => {
                return self.fail(error.help("`fsm!` holds only machines; move this out of it"));
            }
            (Some(_), Some(name)) if name != "where" => input.skip(1),
            (Some(_), _) if declares_state(input) => {}
            _ => return self.fail(error.help(SHAPE)),
        }
        self.report(error.help(SHAPE));
        Some(())
    }

    pub(super) fn generics(&mut self, input: &mut Cursor) -> Option<syn::Generics> {
        if !input.is_punct(0, '<') {
            return Some(syn::Generics::default());
        }
        let Some(length) = angle_length(input, 0) else {
            let message = "this `<` is never closed, or what it holds is nested too deep";
            return self.fail(Diagnostic::error(input.span(), message));
        };
        let tokens = input.take(length).into_iter().collect();
        self.rust(tokens, input.last_span(), "these generics", syn::Generics::parse)
    }

    pub(super) fn where_clause(&mut self, input: &mut Cursor) -> Option<Option<syn::WhereClause>> {
        if !input.is_word(0, "where") {
            return Some(None);
        }
        let mut length = 1;
        while input.tree(length).is_some() && !input.is_group(length, Delimiter::Brace) {
            let angles = input.is_punct(length, '<').then(|| angle_length(input, length));
            length += angles.flatten().unwrap_or(1);
        }
        let tokens: TokenStream = input.take(length).into_iter().collect();
        let near = input.last_span();
        self.rust(tokens, near, "this `where` clause", syn::WhereClause::parse).map(Some)
    }

    fn find_phases(&mut self, body: &Cursor) {
        for at in (0..).take_while(|&at| body.tree(at).is_some()) {
            if !body.is_word(at, "phases") || at > 0 && body.is_word(at - 1, "state") {
                continue;
            }
            if let Some(names) = body.group(at + 1, Delimiter::Brace) {
                self.phase_words.extend(names.stream().into_iter().map(|it| it.to_string()));
            }
        }
    }

    /// Reports the second use of something that a machine has one of. Says whether it is the first.
    pub(super) fn once(&mut self, word: &'static str, span: Span) -> bool {
        let Some(&(_, first)) = self.seen_headers.iter().find(|(seen, _)| *seen == word) else {
            self.seen_headers.push((word, span));
            return true;
        };
        let help = match word {
            "hooks" => "name several as a tuple: `hooks: (a, b);`",
            "error" => "a machine has one error type; `?` converts others to it by `From`",
            "events" | "phases" => "list them all in one place",
            _ => "remove one of them",
        };
        let error = Diagnostic::error(span, format!("duplicate `{word}`: it is given twice"));
        self.report(error.label(first, format!("the first `{word}` is here")).help(help));
        false
    }

    pub(super) fn phases(&mut self, input: &mut Cursor, span: Span) -> Option<()> {
        self.once("phases", span);
        if let Some(group) = input.take_group(Delimiter::Brace) {
            self.phase_names(Cursor::inside(&group));
            return Some(());
        }
        self.report(input.expected("`{`").help("write `phases { fixed_update }`"));
        // Whatever the punctuation, the names are kept, since callers use their methods.
        let (start, errors) = (input.position(), self.errors.len());
        input.skip(usize::from(matches!(input.punct(0), Some(':' | '='))));
        if let Some(TokenTree::Group(group)) = input.tree(0) {
            self.phase_names(Cursor::inside(group));
            input.skip(1);
            self.errors.truncate(errors);
            return Some(());
        }
        while !self.is_at_item(input) {
            let Some(name) = self.name(input, "a phase") else { break };
            self.headers.phases.push(name);
            if !input.eat_punct(',') {
                break;
            }
        }
        self.errors.truncate(errors);
        (input.position() > start).then_some(())
    }

    fn phase_names(&mut self, mut input: Cursor) {
        while !input.is_done() {
            let start = input.position();
            let name = self.part(&mut input, |parser, input, raw| {
                parser.attributes(raw, Owner::Other);
                parser.name(input, "the name of a phase")
            });
            let is_read = name.is_some() && self.comma(&mut input);
            self.headers.phases.extend(name.flatten());
            if !is_read {
                input.skip_past_comma();
                self.mark_unread(&input, start);
            }
        }
    }

    pub(super) fn error_type(&mut self, input: &mut Cursor, span: Span) -> Option<()> {
        let has_colon = input.eat_punct(':');
        if !has_colon {
            self.report(input.expected("`:`").help("write `error: Type;`"));
            input.eat_punct('=');
        }
        let may_be_type = has_colon || input.word(0).is_some();
        let Some(ty) = may_be_type.then(|| self.ty(input)).flatten() else {
            // The type is in the signature of every method that steps the machine.
            self.is_lost = true;
            return None;
        };
        if self.once("error", span) {
            self.headers.error = Some(ty);
        }
        self.semicolon(input)
    }

    pub(super) fn hooks(&mut self, input: &mut Cursor, span: Span) -> Option<()> {
        if !input.eat_punct(':') {
            return self.fail(input.expected("`:`").help("write `hooks: expression;`"));
        }
        let hooks = self.expr(input, "a value that implements `Hooks`")?;
        if self.once("hooks", span) {
            self.headers.hooks = Some(hooks);
        }
        self.semicolon(input)
    }
}

/// Whether the first braces ahead hold the word `state`.
fn declares_state(input: &Cursor) -> bool {
    let mut ahead = (0..).take_while(|&at| input.tree(at).is_some() && !input.is_punct(at, ';'));
    let Some(body) = ahead.find_map(|at| input.group(at, Delimiter::Brace)) else { return false };
    let body = Cursor::inside(body);
    (0..)
        .take_while(|&at| body.tree(at).is_some())
        .any(|at| body.is_word(at, "state") && body.word(at + 1).is_some())
}

/// Whether a whole item was passed since `start`, and `machine Name` is the next one.
fn starts_machine(input: &Cursor, start: usize) -> bool {
    use TokenTree::{Group, Punct};
    let follows_item = match input.since(start).next_back() {
        Some(Group(group)) => group.delimiter() == Delimiter::Brace,
        Some(Punct(punct)) => punct.as_char() == ';',
        _ => false,
    };
    let is_prefix = |at| {
        input.is_punct(at, '#')
            || matches!(input.word(at), Some("pub" | "async"))
            || matches!(input.tree(at), Some(Group(it)) if it.delimiter() != Delimiter::Brace)
    };
    follows_item && (0..).find(|&at| !is_prefix(at)).is_some_and(|at| input.is_word(at, "machine"))
}
