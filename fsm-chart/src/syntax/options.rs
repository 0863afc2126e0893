//! The options and lint levels inside `#[fsm(..)]`.

use super::attributes::Owner;
use super::{Attributes, Cursor, Name, OldName, Parser};
use crate::Diagnostic;
use crate::chart::{Delay, Tick};
use crate::lint::{Level, Levels, Lint};
use crate::suggest::{closest, did_you_mean, list};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::punctuated::Punctuated;

/// The largest `queue`. Queues lie inside the machine, or on the stack.
const MAX_QUEUE: u64 = 65_535;

/// What the state enum has anyway, so that asking for it again is harmless.
const ALWAYS_DERIVED: [&str; 8] =
    ["Clone", "Copy", "Debug", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];

const OPTIONS: [&str; 25] = [
    "allow",
    "warn",
    "deny",
    "queue",
    "max_steps",
    "state_derive",
    "state_attr",
    "fields",
    "fields_mut",
    "new",
    "const_new",
    "start_in",
    "elapsed",
    "serde",
    "load",
    "was",
    "forget",
    "crowd",
    "rayon",
    "drive",
    "generic",
    "inline",
    "child",
    "keep",
    "tick",
];

impl Parser {
    pub(super) fn options(&mut self, meta: &mut Cursor, owner: &mut Owner, attrs: &mut Attributes) {
        let Some(group) = meta.take_group(Delimiter::Parenthesis) else {
            let help = "write the options in parentheses, as in `#[fsm(queue = 16)]`";
            return self.report(meta.expected("`(`").help(help));
        };
        if !meta.is_done() {
            self.report(meta.expected("`]`"));
        }
        self.option_list(&mut Cursor::inside(&group), owner, attrs);
    }

    fn option_list(&mut self, input: &mut Cursor, owner: &mut Owner, attrs: &mut Attributes) {
        while !input.is_done() {
            let is_read = if let Some(fragment) = input.take_group(Delimiter::None) {
                self.option_list(&mut Cursor::inside(&fragment), owner, attrs);
                true
            } else {
                self.option(input, owner, attrs).is_some()
            };
            if !is_read || !self.comma(input) {
                input.skip_past_comma();
            }
        }
    }

    fn option(
        &mut self,
        input: &mut Cursor,
        owner: &mut Owner,
        attrs: &mut Attributes,
    ) -> Option<()> {
        let name = input.take_name().or_else(|| self.fail(input.expected("an option")))?;
        let Some(&option) = OPTIONS.iter().find(|&&option| option == name.text) else {
            self.report(unknown_option(&name));
            // The option that was meant still adds its methods, which callers use.
            let meant = closest(&name.text, OPTIONS)?;
            let errors = self.errors.len();
            let outcome = self.option_value(meant, &name, input, owner, attrs);
            self.errors.truncate(errors);
            return outcome;
        };
        self.option_value(option, &name, input, owner, attrs)
    }

    fn option_value(
        &mut self,
        option: &'static str,
        name: &Name,
        input: &mut Cursor,
        owner: &mut Owner,
        attrs: &mut Attributes,
    ) -> Option<()> {
        let options = match (option, owner) {
            ("keep", Owner::History(keep)) => return self.flag(keep, option, name, input),
            ("keep", _) => {
                let error = Diagnostic::error(name.span(), "`keep` is an option of a history");
                return self.fail(error.help("write `#[fsm(keep)] deep history Name;`"));
            }
            ("was", Owner::State | Owner::History(_) | Owner::Field) => {
                attrs.was.push(self.old_name(input, option)?);
                return Some(());
            }
            ("was", Owner::Machine(_)) => {
                let error = Diagnostic::error(name.span(), "a machine needs no `was`");
                return self.fail(error.help("remove it: saves do not hold the machine's name"));
            }
            ("was", _) => {
                let message = "`was` is an option of a state, a history or a field";
                let help =
                    "to have saves know a timer however it changes, label it: `'name: after ..`";
                return self.fail(Diagnostic::error(name.span(), message).help(help));
            }
            (_, Owner::History(_)) => {
                let error = Diagnostic::error(name.span(), format!("a history has no `{option}`"));
                let help = "move it to the machine; here only `keep` and `was` apply";
                return self.fail(error.help(help));
            }
            (_, Owner::Field) => {
                let error = Diagnostic::error(name.span(), format!("a field has no `{option}`"));
                return self.fail(error.help("move it to the machine; here only `was` applies"));
            }
            ("allow", _) => return self.lints(input, Level::Allow, &mut attrs.levels),
            ("warn", _) => return self.lints(input, Level::Warn, &mut attrs.levels),
            ("deny", _) => return self.lints(input, Level::Deny, &mut attrs.levels),
            (_, Owner::Machine(options)) => options,
            _ => {
                let message = format!("`{option}` is an option of the whole machine");
                let help = "move it before `machine`; here only `allow`, `warn` and `deny` apply";
                return self.fail(Diagnostic::error(name.span(), message).help(help));
            }
        };
        let flag = match option {
            "queue" => {
                options.queue = self.count(input, option, name, MAX_QUEUE)?;
                options.queue_span = Some(name.span());
                return Some(());
            }
            "max_steps" => {
                options.max_steps = self.count(input, option, name, u32::MAX.into())?;
                return Some(());
            }
            "tick" => {
                options.tick = Some(self.tick(input, name)?);
                return Some(());
            }
            "state_derive" => return self.state_derives(input, &mut options.state_derives),
            "state_attr" => return self.state_attrs(input, &mut options.state_attrs),
            "fields" => &mut options.fields,
            "fields_mut" => &mut options.fields_mut,
            "new" => &mut options.new,
            "const_new" => {
                options.new = Some(name.span());
                &mut options.const_new
            }
            "start_in" => &mut options.start_in,
            "elapsed" => &mut options.elapsed,
            "serde" => &mut options.serde,
            "load" => {
                options.serde.get_or_insert(name.span());
                &mut options.load
            }
            "forget" => {
                options.forget.push(self.old_name(input, option)?.text);
                return Some(());
            }
            "crowd" => &mut options.crowd,
            "rayon" => &mut options.rayon,
            "drive" => &mut options.drive,
            "generic" => &mut options.generic,
            "child" => &mut options.child,
            _ => &mut options.inline,
        };
        self.flag(flag, option, name, input)
    }

    fn flag(
        &mut self,
        flag: &mut Option<Span>,
        option: &str,
        name: &Name,
        input: &Cursor,
    ) -> Option<()> {
        *flag = Some(name.span());
        if input.is_punct(0, '=') || input.is_group(0, Delimiter::Parenthesis) {
            let error = Diagnostic::error(input.span(), format!("`{option}` takes no value"));
            return self.fail(error.help(format!("write `#[fsm({option})]`")));
        }
        Some(())
    }

    fn count<T: TryFrom<u64>>(
        &mut self,
        input: &mut Cursor,
        option: &'static str,
        name: &Name,
        most: u64,
    ) -> Option<T> {
        self.once(option, name.span());
        let number = match (input.eat_punct('='), input.tree(0)) {
            (true, Some(TokenTree::Literal(literal))) => syn::Lit::new(literal.clone()),
            _ => syn::Lit::Bool(syn::LitBool::new(false, name.span())),
        };
        let syn::Lit::Int(number) = number else {
            let error = Diagnostic::error(input.span(), format!("`{option}` needs a number"));
            return self.fail(error.help(format!("write a literal, as in `{option} = 16`")));
        };
        input.skip(1);
        match number.base10_parse::<u64>() {
            Ok(count) if (1..=most).contains(&count) => T::try_from(count).ok(),
            _ => {
                let message = format!("`{option}` must be from 1 to {most}");
                self.fail(Diagnostic::error(number.span(), message))
            }
        }
    }

    fn tick(&mut self, input: &mut Cursor, name: &Name) -> Option<Tick> {
        self.once("tick", name.span());
        let help = "write a literal, as in `tick = 1ms`";
        if !input.eat_punct('=') {
            return self.fail(Diagnostic::error(name.span(), "`tick` needs a duration").help(help));
        }
        match self.duration(input)? {
            Delay::Literal { nanos: 0, span, .. } => {
                self.fail(Diagnostic::error(span, "a tick must be at least `1ns`").help(help))
            }
            Delay::Literal { nanos, .. } => Some(Tick { nanos }),
            Delay::Computed(code) => {
                let error = Diagnostic::error(code.span, "the length of a tick cannot be computed")
                    .note("the macro divides each literal by it");
                self.fail(error.help(help))
            }
        }
    }

    /// The string after `was` or `forget`: a name, or a state's and a field's.
    fn old_name(&mut self, input: &mut Cursor, option: &str) -> Option<OldName> {
        let has_equals = input.eat_punct('=');
        let string = input.tree(0).filter(|_| has_equals).map(ToTokens::to_token_stream);
        let Some(string) = string.and_then(|it| syn::parse2::<syn::LitStr>(it).ok()) else {
            let error = Diagnostic::error(input.span(), format!("`{option}` needs a string"));
            let example = if option == "was" { "Old" } else { "State.field" };
            return self.fail(error.help(format!("write `{option} = \"{example}\"`")));
        };
        input.skip(1);
        let (text, span) = (string.value().replace("r#", ""), string.span());
        let is_name = |it: &str| {
            !it.is_empty()
                && !it.contains(|it: char| {
                    it.is_whitespace() || it != '_' && it.is_ascii_punctuation()
                })
        };
        if !text.splitn(2, '.').all(is_name) {
            let error = Diagnostic::error(span, format!("`{}` is not a name", text.escape_debug()));
            return self
                .fail(error.help(format!("give one name to each `{option}`, which may repeat")));
        }
        Some(OldName { text, span })
    }

    fn state_derives(&mut self, input: &mut Cursor, derives: &mut Vec<syn::Path>) -> Option<()> {
        let Some(group) = input.take_group(Delimiter::Parenthesis) else {
            return self.fail(input.expected("`(`").help("write `state_derive(A, B)`"));
        };
        let paths = Punctuated::<syn::Path, syn::Token![,]>::parse_terminated;
        let paths = self.rust(group.stream(), group.span(), "these derives", paths)?;
        let is_new = |path: &syn::Path| !ALWAYS_DERIVED.iter().any(|name| path.is_ident(name));
        derives.extend(paths.into_iter().filter(is_new));
        Some(())
    }

    fn state_attrs(&mut self, input: &mut Cursor, attrs: &mut Vec<TokenStream>) -> Option<()> {
        let Some(group) = input.take_group(Delimiter::Parenthesis) else {
            return self.fail(input.expected("`(`").help("write `state_attr(non_exhaustive)`"));
        };
        let metas = Punctuated::<syn::Meta, syn::Token![,]>::parse_terminated;
        let metas = self.rust(group.stream(), group.span(), "these attributes", metas)?;
        attrs.extend(metas.iter().map(ToTokens::to_token_stream));
        Some(())
    }

    fn lints(&mut self, input: &mut Cursor, level: Level, levels: &mut Levels) -> Option<()> {
        let Some(group) = input.take_group(Delimiter::Parenthesis) else {
            let help = "name the lints in parentheses, as in `allow(dead_end)`";
            return self.fail(input.expected("`(`").help(help));
        };
        let mut input = Cursor::inside(&group);
        while !input.is_done() {
            let Some(name) = input.take_name() else {
                self.report(input.expected("the name of a lint"));
                break;
            };
            let is_named = |lint: &Lint| name.text == "all" || name.text == lint.name();
            let before = levels.len();
            levels.extend(Lint::ALL.into_iter().filter(is_named).map(|lint| (lint, level)));
            if levels.len() == before {
                self.report(unknown_lint(&name));
                input.skip_past_comma();
            } else if !self.comma(&mut input) {
                break;
            }
        }
        Some(())
    }
}

fn unknown_option(name: &Name) -> Diagnostic {
    let help = if Lint::ALL.iter().any(|lint| lint.name() == name.text) {
        format!("that is a lint: write `allow({0})`, `warn({0})` or `deny({0})`", name.text)
    } else if let Some(option) = closest(&name.text, OPTIONS) {
        did_you_mean(option)
    } else {
        format!("the options are {}", list(OPTIONS))
    };
    Diagnostic::error(name.span(), format!("unknown option `{}`", name.text)).help(help)
}

fn unknown_lint(name: &Name) -> Diagnostic {
    let known = || Lint::ALL.into_iter().map(Lint::name).chain(["all"]);
    let help = closest(&name.text, known())
        .map_or_else(|| format!("the lints are {}", list(known())), did_you_mean);
    Diagnostic::error(name.span(), format!("unknown lint `{}`", name.text)).help(help)
}
