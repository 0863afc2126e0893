//! The grammar of Rust's expressions, as a walk from left to right.
//!
//! Precedence does not bear on where an expression ends or on what it uses, so no tree is built. The
//! walk never enters a group and never recurses. It goes on through unfinished code for as long as
//! it can, since rustc has the better message for that.

use super::extent::{
    Plus, angles_end, attributes_end, lifetime_end, path_end, pattern_end, type_end,
};
use super::token::{Kind, Token, is_colon, is_dot, is_invocation, is_pair, is_symbol, kind};

/// Where the expression that the tokens start with ends.
///
/// Besides `=>`, `do`, `try`, `;` and `,`, it stops where no Rust could go on: at `->`, or at a name, `if`,
/// `for` or braces straight after an operand.
pub(crate) fn expr_end(tokens: &[Token]) -> usize {
    let mut walk = Walk::new(tokens, 0);
    while walk.step().is_some() {}
    walk.at
}

/// One or more tokens that are passed in one step.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// A literal, member, cast, label or the like, which uses no variable and decides no flow.
    Inert,
    Attributes,
    /// A `?` after an operand.
    Question,
    /// An operator between two operands.
    Infix(Infix),
    /// A path, a lone name or a fragment.
    Path,
    /// A path, `!` and a group.
    Macro,
    /// A path and braces.
    StructLiteral,
    /// Parentheses or square brackets, as an operand or after one.
    List,
    /// Braces that run once, in place.
    Block,
    /// `loop` and its braces.
    Loop,
    /// An `async` or `const` block, which does not run in place.
    DeferredBlock,
    /// A closure up to its body. Its parameters lie between the `|` at these two places.
    Closure(usize, usize),
    /// A word whose expression goes on to a block. That of `for` has its pattern and `in`.
    Head(Head),
    /// The braces that the innermost head was waiting for.
    Body(Head),
    /// `let`, a pattern and `=`.
    Let,
    /// `return`, `break` or `continue`, with any label.
    Jump,
    /// A token that Rust does not allow there.
    Stray,
}

#[derive(Clone, Copy)]
pub(super) enum Infix {
    /// `=`, `+=` or the like.
    Assignment,
    /// `&&`.
    And,
    /// `||`.
    Or,
    Other,
}

#[derive(Clone, Copy)]
pub(super) enum Head {
    If,
    Match,
    While,
    For,
}

/// What can come next.
#[derive(Clone, Copy)]
enum Expected {
    Operand,
    Operator,
    /// An operator or `else`, after the block of an `if`.
    OperatorOrElse,
    /// An operand if one is there, as after `..` or `break`.
    Either,
}

/// A head that still waits for its block.
struct OpenHead {
    head: Head,
    /// Whether a jump's operand has begun in it, where braces can be part of an operand again.
    has_jump: bool,
}

pub(super) struct Walk<'a> {
    tokens: &'a [Token],
    /// The place just past the last part.
    pub at: usize,
    expected: Expected,
    /// The innermost is the last.
    heads: Vec<OpenHead>,
    /// As a statement, an expression that starts like `if` or `{` ends with that block.
    ends_with_block: bool,
}

impl<'a> Walk<'a> {
    pub fn new(tokens: &'a [Token], at: usize) -> Self {
        Self { tokens, at, expected: Expected::Operand, heads: Vec::new(), ends_with_block: false }
    }

    pub fn of_statement(tokens: &'a [Token], at: usize) -> Self {
        let ends_with_block = starts_like_block(tokens, at) || is_macro_in_braces(tokens, at);
        Self { ends_with_block, ..Self::new(tokens, at) }
    }

    /// A walk of the body of a `match` arm.
    pub fn of_arm(tokens: &'a [Token], at: usize) -> Self {
        Self { ends_with_block: starts_like_block(tokens, at), ..Self::new(tokens, at) }
    }

    /// Whether the expression could have ended where it did with no `;` or `,` after it.
    pub fn needs_no_separator(&self) -> bool {
        self.ends_with_block && self.heads.is_empty()
    }

    /// Whether every `if`, `match` and the like that it has passed has had its block.
    pub fn is_outside_heads(&self) -> bool {
        self.heads.is_empty()
    }

    /// Whether an operand comes next. After `return` or `break`, none need.
    pub fn has_operand_ahead(&self) -> bool {
        match self.expected {
            Expected::Operand => true,
            Expected::Either => self.is_at_operand(),
            Expected::Operator | Expected::OperatorOrElse => false,
        }
    }

    /// Passes the next part, unless the expression has ended.
    pub fn step(&mut self) -> Option<Part> {
        match kind(self.tokens, self.at) {
            Kind::End | Kind::Do | Kind::Try | Kind::Symbol(';' | ',') => return None,
            Kind::Symbol(first @ ('=' | '-')) if is_pair(self.tokens, self.at, first, '>') => {
                return None;
            }
            _ => {}
        }
        if self.has_operand_ahead() { Some(self.operand()) } else { self.operator() }
    }

    fn pass(&mut self, end: usize, part: Part, expected: Expected) -> Part {
        (self.at, self.expected) = (end, expected);
        part
    }

    /// Whether braces can continue an operand. In the head of an `if` or its kind, they are its block.
    fn allows_braces(&self) -> bool {
        self.heads.last().is_none_or(|open| open.has_jump)
    }

    fn is_at_operand(&self) -> bool {
        match kind(self.tokens, self.at) {
            Kind::Braces => self.allows_braces(),
            Kind::Symbol('.') => !is_dot(self.tokens, self.at),
            Kind::Symbol(symbol) => {
                matches!(symbol, '!' | '#' | '&' | '\'' | '*' | '-' | ':' | '<' | '|')
                    && !is_pair(self.tokens, self.at, symbol, '=')
            }
            Kind::As | Kind::Else | Kind::End => false,
            _ => true,
        }
    }

    fn operand(&mut self) -> Part {
        use Expected::{Either, Operand, Operator};
        let (tokens, at) = (self.tokens, self.at);
        let (end, part, expected) = match kind(tokens, at) {
            Kind::Name | Kind::PathKeyword | Kind::Fragment | Kind::Symbol(':' | '<') => {
                return self.path();
            }
            Kind::Literal | Kind::Bool | Kind::Underscore => (at + 1, Part::Inert, Operator),
            Kind::Parentheses | Kind::Brackets => (at + 1, Part::List, Operator),
            Kind::Braces => (at + 1, Part::Block, Operator),
            Kind::Symbol('&') => (borrow_end(tokens, at), Part::Inert, Operand),
            Kind::Symbol('!' | '*' | '-') | Kind::Unsafe => (at + 1, Part::Inert, Operand),
            Kind::Symbol('.') if !is_dot(tokens, at) => return self.range(Part::Inert),
            Kind::Symbol('#') if attributes_end(tokens, at) > at => {
                (attributes_end(tokens, at), Part::Attributes, Operand)
            }
            Kind::Symbol('\'') | Kind::LifetimeFragment if label_end(tokens, at) > at => {
                (label_end(tokens, at), Part::Inert, Operand)
            }
            Kind::Symbol('|') | Kind::Async | Kind::Move | Kind::Const => return self.deferred(at),
            Kind::For if is_binder(tokens, at) => return self.deferred(angles_end(tokens, at + 1)),
            Kind::For => return self.head(Head::For, for_pattern_end(tokens, at)),
            Kind::If => return self.head(Head::If, at + 1),
            Kind::Match => return self.head(Head::Match, at + 1),
            Kind::While => return self.head(Head::While, at + 1),
            Kind::Loop if matches!(kind(tokens, at + 1), Kind::Braces | Kind::Fragment) => {
                (at + 2, Part::Loop, Operator)
            }
            Kind::Let => (let_pattern_end(tokens, at), Part::Let, Operand),
            Kind::Return => return self.jump(at + 1),
            Kind::Break if label_end(tokens, at + 1) > at + 1 => return self.jump(at + 1),
            Kind::Break => match lifetime_end(tokens, at + 1) {
                end if matches!(kind(tokens, end), Kind::Braces) => (end, Part::Jump, Either),
                end => return self.jump(end),
            },
            Kind::Continue => (lifetime_end(tokens, at + 1), Part::Jump, Operator),
            _ => (at + 1, Part::Stray, Operand),
        };
        self.pass(end, part, expected)
    }

    fn path(&mut self) -> Part {
        let end = path_end(self.tokens, self.at);
        if end == self.at {
            return self.pass(end + 1, Part::Stray, Expected::Operand);
        }
        let takes_fields = self.allows_braces() && !self.needs_no_separator();
        let (end, part) = match kind(self.tokens, end) {
            Kind::Symbol('!') if is_invocation(self.tokens, end) => (end + 2, Part::Macro),
            Kind::Braces if takes_fields => (end + 1, Part::StructLiteral),
            _ => (end, Part::Path),
        };
        self.pass(end, part, Expected::Operator)
    }

    /// `..`, or `..=`, which needs an end.
    fn range(&mut self, part: Part) -> Part {
        let (tokens, at) = (self.tokens, self.at);
        if is_pair(tokens, at + 1, '.', '=') && !is_pair(tokens, at + 2, '=', '>') {
            self.pass(at + 3, part, Expected::Operand)
        } else {
            self.pass(at + 2, part, Expected::Either)
        }
    }

    fn jump(&mut self, end: usize) -> Part {
        self.pass(end, Part::Jump, Expected::Either);
        let has_operand = matches!(kind(self.tokens, end), Kind::Braces) || self.is_at_operand();
        if let Some(open) = self.heads.last_mut() {
            open.has_jump |= has_operand;
        }
        Part::Jump
    }

    fn head(&mut self, head: Head, end: usize) -> Part {
        self.heads.push(OpenHead { head, has_jump: false });
        self.pass(end, Part::Head(head), Expected::Operand)
    }

    /// A closure, or an `async` or `const` block, whose keywords start at `open`.
    fn deferred(&mut self, mut open: usize) -> Part {
        let tokens = self.tokens;
        while matches!(kind(tokens, open), Kind::Async | Kind::Move | Kind::Const) {
            open += 1;
        }
        match kind(tokens, open) {
            Kind::Symbol('|') => {}
            Kind::Braces | Kind::Fragment => {
                return self.pass(open + 1, Part::DeferredBlock, Expected::Operator);
            }
            _ => return self.pass(open, Part::Stray, Expected::Operand),
        }
        let mut close = open + 1;
        while !is_symbol(tokens, close, '|') {
            let is_cut_short =
                matches!(kind(tokens, close), Kind::Symbol(';') | Kind::Do | Kind::End);
            if is_cut_short || is_pair(tokens, close, '=', '>') {
                return self.pass(close, Part::Stray, Expected::Operand);
            }
            close += 1;
        }
        let mut end = close + 1;
        if is_pair(tokens, end, '-', '>') {
            end = type_end(tokens, end + 2, Plus::JoinsBounds);
        }
        self.pass(end, Part::Closure(open, close), Expected::Operand)
    }

    /// What follows an operand. A name cannot, which keeps a missing `;` from swallowing the next item.
    fn operator(&mut self) -> Option<Part> {
        use Expected::{Operand, Operator, OperatorOrElse};
        let (tokens, at) = (self.tokens, self.at);
        let found = kind(tokens, at);
        if matches!((found, self.expected), (Kind::Else, OperatorOrElse)) {
            return Some(self.pass(at + 1, Part::Inert, Operand));
        }
        if self.needs_no_separator() {
            if !is_dot(tokens, at) && !is_symbol(tokens, at, '?') {
                return None;
            }
            self.ends_with_block = false;
        }
        let (end, part, expected) = match found {
            Kind::Symbol('.') if is_dot(tokens, at) => {
                (member_end(tokens, at), Part::Inert, Operator)
            }
            Kind::Parentheses | Kind::Brackets => (at + 1, Part::List, Operator),
            Kind::Symbol('?') => (at + 1, Part::Question, Operator),
            Kind::As => (type_end(tokens, at + 1, Plus::Adds), Part::Inert, Operator),
            Kind::Braces | Kind::Fragment => match self.heads.pop()?.head {
                Head::If => (at + 1, Part::Body(Head::If), OperatorOrElse),
                head => (at + 1, Part::Body(head), Operator),
            },
            Kind::Name | Kind::If | Kind::For | Kind::Else | Kind::Final | Kind::Symbol('#') => {
                return None;
            }
            Kind::Symbol(symbol) => return Some(self.infix(symbol)),
            Kind::Literal | Kind::Bool | Kind::PathKeyword => (at + 1, Part::Stray, Operator),
            _ => (at + 1, Part::Stray, Operand),
        };
        Some(self.pass(end, part, expected))
    }

    fn infix(&mut self, symbol: char) -> Part {
        let (tokens, at) = (self.tokens, self.at);
        let is_doubled = is_pair(tokens, at, symbol, symbol);
        let has_equals = is_pair(tokens, at, symbol, '=');
        let (width, infix) = match symbol {
            '.' => return self.range(Part::Infix(Infix::Other)),
            '<' | '>' if is_doubled && is_pair(tokens, at + 1, symbol, '=') => {
                (3, Infix::Assignment)
            }
            '&' if is_doubled => (2, Infix::And),
            '|' if is_doubled => (2, Infix::Or),
            '<' | '>' if is_doubled => (2, Infix::Other),
            '<' | '>' | '=' | '!' if has_equals => (2, Infix::Other),
            '=' => (1, Infix::Assignment),
            '+' | '-' | '*' | '/' | '%' | '^' | '&' | '|' if has_equals => (2, Infix::Assignment),
            '+' | '-' | '*' | '/' | '%' | '^' | '&' | '|' | '<' | '>' => (1, Infix::Other),
            _ => return self.pass(at + 1, Part::Stray, Expected::Operand),
        };
        self.pass(at + width, Part::Infix(infix), Expected::Operand)
    }
}

fn starts_like_block(tokens: &[Token], start: usize) -> bool {
    let at = label_end(tokens, attributes_end(tokens, start));
    match kind(tokens, at) {
        Kind::Braces | Kind::If | Kind::Match | Kind::While | Kind::Loop | Kind::Unsafe => true,
        Kind::Const => matches!(kind(tokens, at + 1), Kind::Braces),
        Kind::For => !is_binder(tokens, at),
        Kind::Fragment => starts_like_block(&tokens[at].inside, 0),
        _ => false,
    }
}

fn is_macro_in_braces(tokens: &[Token], start: usize) -> bool {
    let end = path_end(tokens, start);
    end > start && is_symbol(tokens, end, '!') && matches!(kind(tokens, end + 1), Kind::Braces)
}

/// Whether a `for` starts the `for<'a>` of a closure.
fn is_binder(tokens: &[Token], at: usize) -> bool {
    is_symbol(tokens, at + 1, '<')
        && matches!(kind(tokens, at + 2), Kind::Symbol('\'' | '>') | Kind::LifetimeFragment)
}

/// Passes `'name:`, if it is there.
fn label_end(tokens: &[Token], start: usize) -> usize {
    let end = lifetime_end(tokens, start);
    if end > start && is_colon(tokens, end) { end + 1 } else { start }
}

/// Passes `&`, `&mut`, `&raw const` or `&raw mut`.
fn borrow_end(tokens: &[Token], at: usize) -> usize {
    match (kind(tokens, at + 1), kind(tokens, at + 2)) {
        (Kind::Mut, _) => at + 2,
        (Kind::Name, Kind::Const | Kind::Mut) if tokens[at + 1].word == "raw" => at + 3,
        _ => at + 1,
    }
}

/// Passes `.name`, or the lone dot of `body.` as it stands while an editor completes it.
fn member_end(tokens: &[Token], at: usize) -> usize {
    match kind(tokens, at + 1) {
        Kind::Name | Kind::Fragment => path_end(tokens, at + 1),
        Kind::Literal | Kind::Await => at + 2,
        _ => at + 1,
    }
}

fn for_pattern_end(tokens: &[Token], at: usize) -> usize {
    let end = pattern_end(tokens, at + 1);
    end + usize::from(matches!(kind(tokens, end), Kind::In))
}

fn let_pattern_end(tokens: &[Token], at: usize) -> usize {
    let end = pattern_end(tokens, at + 1);
    end + usize::from(is_symbol(tokens, end, '=') && !is_pair(tokens, end, '=', '>'))
}
