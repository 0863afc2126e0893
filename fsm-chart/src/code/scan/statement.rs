//! Blocks, statements, and the lists of arms, fields and arguments.

use super::Scanner;
use crate::code::expr::Walk;
use crate::code::extent::{Plus, attributes_end, item_end, pattern_end, type_end};
use crate::code::token::{Kind, Token, is_colon, is_pair, is_symbol, kind};
use crate::code::variables::Reach;
use crate::code::{Exits, Runs};

impl<'a> Scanner<'a> {
    /// Braces, or a fragment that holds them. `runs_through` says that each statement runs once.
    pub(super) fn block(&mut self, block: &'a Token, runs_through: bool) {
        let start = self.variables.mark();
        let outer_may_declare_items = self.may_declare_items;
        self.may_declare_items = false;
        self.depth += 1;
        self.statements(&block.inside, Reach::Hides, runs_through);
        self.depth -= 1;
        if self.may_declare_items {
            self.variables.doubt(start, self.variables.mark());
        }
        self.may_declare_items = outer_may_declare_items;
        self.variables.unbind(start);
    }

    /// A block that may be skipped, so that what follows is reached however the block ends.
    pub(super) fn optional_block(&mut self, block: &'a Token) {
        let is_reached = self.is_reached;
        self.block(block, false);
        self.is_reached = is_reached;
    }

    /// `reach` is that of a plain `let` among them.
    pub(super) fn statements(&mut self, tokens: &'a [Token], reach: Reach, runs_through: bool) {
        let has_inner_attribute = is_symbol(tokens, 0, '#') && is_symbol(tokens, 1, '!');
        let mut at = 0;
        while at < tokens.len() {
            if is_symbol(tokens, at, ';') {
                at += 1;
                continue;
            }
            let start = self.attributes(tokens, at);
            let is_plain = start == at;
            let (item_end, exits) = (item_end(tokens, start), self.exits);
            at = if item_end > start {
                self.item(&tokens[start..item_end], is_plain);
                item_end
            } else if matches!(kind(tokens, start), Kind::Let) {
                self.local(tokens, start, if is_plain { reach } else { Reach::Maybe })
            } else {
                let runs = runs_through && is_plain && !has_inner_attribute;
                self.expression_statement(tokens, start, runs)
            };
            self.forget_exits_if(!is_plain || has_inner_attribute, exits);
            if let Some(declarations) = self.declarations.as_mut().filter(|_| self.depth == 1) {
                let is_expression = item_end == start && !matches!(kind(tokens, start), Kind::Let);
                declarations.end_with(tokens.get(start..at).filter(|_| is_expression));
            }
        }
    }

    /// Passes any attributes, one of which may be a `cfg` that removes what it is on.
    fn attributes(&mut self, tokens: &[Token], start: usize) -> usize {
        let end = attributes_end(tokens, start);
        self.is_reached &= end == start;
        end
    }

    /// Goes back to the exits that were known before a part that an attribute may remove.
    fn forget_exits_if(&mut self, has_attribute: bool, before: Exits) {
        if has_attribute {
            self.exits = before;
        }
    }

    /// An item cannot see variables, unless it is a macro or an attribute makes something else of it.
    fn item(&mut self, tokens: &[Token], is_plain: bool) {
        self.may_declare_items = true;
        if !is_plain || is_symbol(tokens, 1, '!') {
            self.opaque(tokens);
        }
    }

    fn local(&mut self, tokens: &'a [Token], start: usize, reach: Reach) -> usize {
        let mut at = pattern_end(tokens, start + 1);
        let pattern = &tokens[start + 1..at];
        if let Some(declarations) = self.declarations.as_mut().filter(|_| self.depth == 1) {
            declarations.add(pattern);
        }
        if is_colon(tokens, at) {
            at = type_end(tokens, at + 1, Plus::JoinsBounds);
        }
        if is_symbol(tokens, at, '=') {
            at = self.expression(tokens, at + 1);
        }
        if matches!(kind(tokens, at), Kind::Else) && at + 1 < tokens.len() {
            self.optional_block(&tokens[at + 1]);
            at += 2;
        }
        if !matches!(kind(tokens, at), Kind::Symbol(';') | Kind::End) {
            at = self.unreadable(tokens, at);
        }
        match &pattern[usize::from(matches!(kind(pattern, 0), Kind::Mut))..] {
            [name] if matches!(name.kind, Kind::Name) => self.variables.bind(name, reach),
            _ if matches!(reach, Reach::Hides) => self.pattern(pattern, Reach::Likely),
            _ => self.pattern(pattern, Reach::Maybe),
        }
        at
    }

    fn expression_statement(&mut self, tokens: &'a [Token], start: usize, runs: bool) -> usize {
        let mut walk = Walk::of_statement(tokens, start);
        let end = self.walk(tokens, &mut walk, true);
        let is_ended = matches!(kind(tokens, end), Kind::Symbol(';') | Kind::End);
        if !(is_ended || walk.needs_no_separator()) {
            return self.unreadable(tokens, end);
        }
        if runs && end == start + 3 {
            if let Some(call) = self.call_at(&tokens[start]) {
                call.runs = Runs::Once;
            }
        }
        end
    }

    /// Expressions with `,` between them, or the `;` of `[value; length]`.
    pub(super) fn list(&mut self, tokens: &'a [Token]) {
        let mut at = 0;
        while at < tokens.len() {
            let exits = self.exits;
            let end = self.expression(tokens, at);
            self.forget_exits_if(is_symbol(tokens, at, '#'), exits);
            at = self.separator(tokens, end);
        }
    }

    /// Passes what ends an element of a list.
    pub(super) fn separator(&mut self, tokens: &[Token], at: usize) -> usize {
        match kind(tokens, at) {
            Kind::Symbol(',' | ';') | Kind::End => at + 1,
            _ => self.unreadable(tokens, at),
        }
    }

    /// The inside of a struct literal.
    pub(super) fn fields(&mut self, tokens: &'a [Token]) {
        let mut at = 0;
        while at < tokens.len() {
            let (start, exits) = (self.attributes(tokens, at), self.exits);
            let value = if is_colon(tokens, start + 1) { start + 2 } else { start };
            let end = self.expression(tokens, value);
            self.forget_exits_if(start > at, exits);
            at = self.separator(tokens, end);
        }
    }

    /// The inside of a `match`. What follows is reached if the end of some arm is.
    pub(super) fn arms(&mut self, tokens: &'a [Token]) {
        let (is_match_reached, mut is_end_reached) = (self.is_reached, false);
        let scope = self.variables.mark();
        let mut at = 0;
        while at < tokens.len() {
            self.is_reached = is_match_reached;
            let (start, exits) = (self.attributes(tokens, at), self.exits);
            let has_attribute = start > at;
            at = self.guarded_pattern(tokens, start);
            if is_pair(tokens, at, '=', '>') {
                let mut walk = Walk::of_arm(tokens, at + 2);
                at = self.walk(tokens, &mut walk, false);
                if !walk.needs_no_separator() || is_symbol(tokens, at, ',') {
                    at = self.separator(tokens, at);
                }
            } else {
                at = self.unreadable(tokens, at) + 1;
            }
            self.forget_exits_if(has_attribute, exits);
            is_end_reached |= self.is_reached;
            self.variables.unbind(scope);
        }
        self.is_reached = is_end_reached;
    }

    /// A pattern and any guard, whose bindings stay in scope.
    pub(super) fn guarded_pattern(&mut self, tokens: &'a [Token], start: usize) -> usize {
        let mut at = pattern_end(tokens, start);
        self.pattern(&tokens[start..at], Reach::Likely);
        if matches!(kind(tokens, at), Kind::If) {
            // A guard runs again for each alternative that matches.
            let may_repeat = std::mem::replace(&mut self.may_repeat, true);
            at = self.expression(tokens, at + 1);
            self.may_repeat = may_repeat;
        }
        at
    }
}
