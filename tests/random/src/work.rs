//! Makes up the code that binds, fails and resets timers.

use crate::binding::{Clause, Escape, Mould, Offer, Roll, Variable, Wrapping};
use crate::extras::Piece;
use crate::snippet::{Snippet, Statement, Test};
use crate::tailor::{Dressing, Scope, Tailor};

impl Tailor<'_> {
    /// A condition that holds about as often as `percent` says, and binds or can fail. There is none
    /// where a plain one is to be used. What it binds is added to the scope.
    pub fn chain(&mut self, scope: &mut Scope, percent: usize, may_bind: bool) -> Option<String> {
        if self.dressing == Dressing::Bare {
            return None;
        }
        let binds = may_bind && self.features.extras.lets && self.dice.percent(55);
        if !(binds || self.can_fail(scope) && self.dice.percent(40)) {
            return None;
        }
        let (mut clauses, count) = (Vec::new(), self.dice.pick(&[1, 1, 2, 3]));
        let decisive = self.dice.below(count);
        for at in 0..count {
            let percent = if at == decisive { percent } else { 90 };
            clauses.push(match self.dice.below(4) {
                0 if at != decisive && self.features.is_async => Clause::Test(Test::Pause),
                1 if at != decisive => Clause::Test(self.chance(scope, percent)),
                _ if binds => {
                    let offer = self.offer(scope, percent);
                    Clause::Let(self.declare(scope, offer.wrapping), offer)
                }
                _ => Clause::Exists(Offer {
                    wrapping: Wrapping::Plain,
                    ..self.offer(scope, percent)
                }),
            });
        }
        Some(self.sew(Snippet::Chain(clauses)))
    }

    pub fn offer(&mut self, scope: &Scope, percent: usize) -> Offer {
        let wrapping = match self.dice.below(5) {
            0 | 1 => Wrapping::Plain,
            // Where regions step together, bindings are moved away from their temporaries.
            2 if scope.steps_alone => Wrapping::Borrowed,
            _ => Wrapping::Leased,
        };
        Offer { roll: self.roll(scope), percent, wrapping }
    }

    /// A further variable, which now and then hides an earlier one, a field or the payload.
    pub fn declare(&mut self, scope: &mut Scope, wrapping: Wrapping) -> Variable {
        let is_owed = scope.has_sequel && self.dice.percent(55);
        let name = match is_owed {
            true => self.hide(scope, wrapping).unwrap_or_else(|| format!("v{}", self.next_site())),
            false => format!("_v{}", self.dice.below(3)),
        };
        let is_mut = is_owed && wrapping != Wrapping::Borrowed && self.dice.percent(25);
        let variable = Variable { name, wrapping, is_mut };
        scope.variables.retain(|it| it.name != variable.name);
        scope.variables.push(variable.clone());
        self.owed.extend(is_owed.then(|| variable.clone()));
        variable
    }

    /// A `try` block, which may move the payload if the transition owns it.
    pub fn attempt(&mut self, scope: &mut Scope, owns_payload: bool) -> String {
        let mut statements = Vec::new();
        for _ in 0..1 + self.dice.below(3) {
            match self.dice.below(6) {
                0 => statements.push(Statement::Note(self.note(scope))),
                1 if self.features.is_async => statements.push(Statement::Pause),
                2 => statements
                    .extend(self.dice.any(&scope.fields).map(|it| Statement::Bump(it.name))),
                3 if owns_payload && scope.bound.take().is_some() => {
                    self.reads_payload = true;
                    statements.push(Statement::Take(self.declare(scope, Wrapping::Leased)));
                }
                _ => {
                    let roll = self.roll(scope);
                    let wrapping = self.dice.pick(&[Wrapping::Plain, Wrapping::Leased]);
                    statements.push(Statement::Let(self.declare(scope, wrapping), roll));
                }
            }
            self.strew(&mut statements, scope, true);
        }
        self.sew(Snippet::Block(statements))
    }

    /// Now and then adds resets, and puts a statement that can fail somewhere among the last few.
    pub fn strew(&mut self, statements: &mut Vec<Statement>, scope: &Scope, may_end: bool) {
        let earliest = if scope.piece == Some(Piece::Try) { statements.len() } else { 0 };
        while !scope.labels.is_empty() && self.dice.percent(30) {
            let test = self.dice.percent(50).then(|| self.chance(scope, 50));
            statements.push(Statement::Reset(test, self.dice.pick(&scope.labels)));
        }
        if may_end && self.can_fail(scope) && self.dice.percent(35) {
            let note = self.note(scope);
            let statement = match self.dice.percent(25) {
                true => Statement::Fail(self.chance(scope, 15), note),
                false => Statement::Roll(Roll { note, escape: Some(self.escape()) }),
            };
            statements
                .insert(earliest + self.dice.below(statements.len() - earliest + 1), statement);
        }
    }

    /// The pattern of a `catch`, as it is if the code turns out to read the error.
    pub fn error_mould(&mut self) -> Mould {
        match self.dice.below(6) {
            0..3 => Mould::Whole { by_ref: self.dice.percent(25) },
            _ => {
                let kinds = self.dice.pick(&[&[0][..], &[1], &[2], &[0, 1], &[0, 1]]).to_vec();
                Mould::Mishaps { kinds, is_small: self.dice.percent(25), binds: true }
            }
        }
    }

    /// Takes a name out of the scope. A lone name must not mean both a number and a `Token` to move.
    fn hide(&mut self, scope: &mut Scope, wrapping: Wrapping) -> Option<String> {
        let field =
            scope.fields.iter().position(|it| wrapping != Wrapping::Plain || !it.is_counted);
        match self.dice.below(6) {
            0 => scope.bound.take().map(|_| "n".to_owned()),
            1 | 2 => field.map(|at| scope.fields.remove(at).name),
            _ => None,
        }
    }

    fn can_fail(&self, scope: &Scope) -> bool {
        scope.piece.is_some_and(|piece| self.features.extras.failing.contains(&piece))
    }

    fn roll(&mut self, scope: &Scope) -> Roll {
        let escape = (self.can_fail(scope) && self.dice.percent(60)).then(|| self.escape());
        Roll { note: self.note(scope), escape }
    }

    fn escape(&mut self) -> Escape {
        self.dice.pick(&[Escape::Question, Escape::Question, Escape::Conversion, Escape::Macro])
    }
}
