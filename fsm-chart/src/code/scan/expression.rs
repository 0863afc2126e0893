//! The parts of one expression, and the scopes that its heads and closures open.

use super::{Move, Scanner};
use crate::code::Returned;
use crate::code::expr::{Head, Infix, Part, Walk};
use crate::code::token::{Kind, Token, is_dot, kind};
use crate::code::variables::{Mark, Reach};

/// What is known of the expression that is being walked.
struct Progress {
    start: usize,
    mark: Mark,
    /// The heads and closures that have not ended, the innermost last.
    scopes: Vec<Scope>,
    /// Whether it is still one operand, with nothing but prefixes and suffixes.
    is_one_operand: bool,
    /// The end of what its last assignment assigns to. That is evaluated after the value.
    assignee_end: Option<Mark>,
    /// Whether it has a jump, which happens once the jump's operand is evaluated.
    has_jump: bool,
}

/// What to restore when a head or a closure ends.
struct Scope {
    mark: Mark,
    may_repeat: bool,
    is_inner: bool,
    closure: Option<Closure>,
}

struct Closure {
    is_reached: bool,
    /// Whether it has a return type, so that its body is just the block that follows.
    ends_with_block: bool,
    /// Its place in the scanner's `moves`, if it is a `move` closure.
    move_index: Option<usize>,
}

impl<'a> Scanner<'a> {
    /// Scans the expression at `start`, and says where it ends.
    pub(super) fn expression(&mut self, tokens: &'a [Token], start: usize) -> usize {
        self.walk(tokens, &mut Walk::new(tokens, start), false)
    }

    /// The bindings of a `let` outside any head stay in scope, as they do after an arm's guard.
    pub(super) fn walk(
        &mut self,
        tokens: &'a [Token],
        walk: &mut Walk,
        is_statement: bool,
    ) -> usize {
        let mut progress = Progress {
            start: walk.at,
            mark: self.variables.mark(),
            scopes: Vec::new(),
            is_one_operand: true,
            assignee_end: None,
            has_jump: false,
        };
        let mut end = walk.at;
        while let Some(part) = walk.step() {
            let start = end;
            end = walk.at;
            match part {
                Part::Inert if !self.is_inner && matches!(tokens[end - 1].kind, Kind::Await) => {
                    self.exits.wait.get_or_insert(tokens[end - 1].tree.span());
                }
                Part::Inert => {}
                Part::Question if self.is_inner => {}
                Part::Question => _ = self.exits.question.get_or_insert(tokens[start].tree.span()),
                Part::Stray => {
                    end = self.unreadable(tokens, start);
                    break;
                }
                Part::Macro => {
                    self.invocation(&tokens[start..end], is_statement && start == progress.start);
                }
                Part::Jump => {
                    self.note_return(&tokens[start..]);
                    (progress.has_jump, progress.is_one_operand) = (true, false);
                    self.is_reached &= walk.has_operand_ahead();
                }
                _ => self.part(part, tokens, start, end, &mut progress),
            }
        }
        self.settle(&progress);
        while !progress.scopes.is_empty() {
            self.close(&tokens[end - 1], &mut progress);
            self.settle(&progress);
        }
        self.admit(&progress);
        end
    }

    fn part(
        &mut self,
        part: Part,
        tokens: &'a [Token],
        start: usize,
        end: usize,
        progress: &mut Progress,
    ) {
        let last = &tokens[end - 1];
        match part {
            Part::Path if end - start > 1 => {}
            // It may hold a statement, which an attribute outside it may remove.
            Part::Path if matches!(last.kind, Kind::Fragment) => {
                self.statements(&last.inside, Reach::Maybe, false);
            }
            Part::Path => self.mention(tokens, start, self.certainty()),
            Part::List => self.list(&last.inside),
            Part::StructLiteral => self.fields(&last.inside),
            Part::Block => {
                self.block(last, false);
                let closure = progress.scopes.last().and_then(|scope| scope.closure.as_ref());
                if closure.is_some_and(|closure| closure.ends_with_block) {
                    self.close(last, progress);
                }
            }
            Part::Attributes => self.is_reached = false,
            Part::Infix(infix) => self.infix(infix, &tokens[progress.start..start], progress),
            Part::Loop => {
                self.repeated_block(last);
                self.is_reached = false;
            }
            Part::DeferredBlock => {
                self.note_move(&tokens[start..end]);
                let is_inner = std::mem::replace(&mut self.is_inner, true);
                self.repeated_block(last);
                self.is_inner = is_inner;
            }
            Part::Closure(open, close) => {
                let move_index = self.note_move(&tokens[start..open]);
                let (is_reached, ends_with_block) = (self.is_reached, end > close + 1);
                self.open(Some(Closure { is_reached, ends_with_block, move_index }), progress);
                (self.may_repeat, self.is_inner) = (true, true);
                self.pattern(&tokens[open + 1..close], Reach::Likely);
            }
            Part::Head(head) => {
                self.open(None, progress);
                self.may_repeat |= matches!(head, Head::While | Head::For);
                self.pattern(&tokens[start + 1..end], Reach::Pending { is_likely: true });
            }
            Part::Let => self.pattern(&tokens[start + 1..end], Reach::Pending { is_likely: true }),
            Part::Body(head) => self.body(head, &tokens[..end], progress),
            Part::Inert | Part::Question | Part::Stray | Part::Macro | Part::Jump => {}
        }
    }

    /// Takes account of the jump that these tokens start with.
    fn note_return(&mut self, tokens: &[Token]) {
        let first = match Returned::of(&tokens[1..]) {
            _ if self.is_inner || !matches!(tokens[0].kind, Kind::Return) => return,
            Returned::Nothing | Returned::Success => &mut self.exits.bare_return,
            Returned::Error => &mut self.exits.error_return,
            Returned::Other => return,
        };
        first.get_or_insert(tokens[0].tree.span());
    }

    fn infix(&mut self, infix: Infix, left: &[Token], progress: &mut Progress) {
        match infix {
            Infix::And => self.admit(progress),
            Infix::Assignment => self.assignment(left, progress),
            Infix::Or | Infix::Other => {}
        }
        progress.is_one_operand = false;
    }

    /// To assign to a variable, also in `(a, b) = pair`, is not to use it.
    fn assignment(&mut self, left: &[Token], progress: &mut Progress) {
        let is_projection = is_dot(left, 1) || matches!(kind(left, 1), Kind::Brackets);
        let end = self.variables.mark();
        match kind(left, 0) {
            Kind::Symbol('*') if progress.is_one_operand => {}
            Kind::Name if progress.is_one_operand && (is_projection || left.len() == 1) => {
                self.variables.assign(progress.mark, is_projection);
            }
            _ => self.variables.doubt(progress.mark, end),
        }
        progress.assignee_end = Some(end);
    }

    /// The block of a head, which is the last of these tokens.
    fn body(&mut self, head: Head, tokens: &'a [Token], progress: &mut Progress) {
        let [.., before, block] = tokens else { return };
        self.settle(progress);
        while progress.scopes.last().is_some_and(|scope| scope.closure.is_some()) {
            self.close(before, progress);
            self.settle(progress);
        }
        self.admit(progress);
        match head {
            Head::Match => self.arms(&block.unwrapped().inside),
            _ => self.optional_block(block),
        }
        self.close(block, progress);
    }

    /// Brings into scope what the innermost head has bound so far.
    fn admit(&mut self, progress: &Progress) {
        self.variables.admit(progress.scopes.last().map_or(progress.mark, |scope| scope.mark));
    }

    fn repeated_block(&mut self, block: &'a Token) {
        let may_repeat = std::mem::replace(&mut self.may_repeat, true);
        self.optional_block(block);
        self.may_repeat = may_repeat;
    }

    /// Takes account of the jumps and assignments so far, whose operands may have ended here.
    fn settle(&mut self, progress: &Progress) {
        self.is_reached &= !progress.has_jump;
        if let (false, Some(end)) = (self.is_reached, progress.assignee_end) {
            self.variables.doubt(progress.mark, end);
        }
    }

    fn open(&self, closure: Option<Closure>, progress: &mut Progress) {
        let (mark, may_repeat) = (self.variables.mark(), self.may_repeat);
        progress.scopes.push(Scope { mark, may_repeat, is_inner: self.is_inner, closure });
        progress.is_one_operand = false;
    }

    /// Ends the innermost scope, whose last token this is.
    fn close(&mut self, last: &Token, progress: &mut Progress) {
        let Some(scope) = progress.scopes.pop() else { return };
        self.variables.unbind(scope.mark);
        (self.may_repeat, self.is_inner) = (scope.may_repeat, scope.is_inner);
        let Some(closure) = scope.closure else { return };
        self.is_reached = closure.is_reached;
        if let Some(index) = closure.move_index {
            self.moves[index].positions.end = last.end_position();
        }
    }

    /// Records the tokens that start a closure or make up a block, if one of them is `move`.
    fn note_move(&mut self, tokens: &[Token]) -> Option<usize> {
        tokens.iter().find(|token| matches!(token.kind, Kind::Move))?;
        let positions = tokens[0].position..tokens.last()?.end_position();
        self.moves.push(Move { positions, may_repeat: self.may_repeat });
        Some(self.moves.len() - 1)
    }
}
