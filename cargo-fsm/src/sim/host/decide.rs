//! Whether a condition holds, and where a choice leads.

use super::StandIn;
use crate::error::Error;
use crate::sim::guard::{Form, Guard, name_of};
use crate::sim::payload;
use crate::sim::query::Sight;
use crate::sim::scope::Scope;
use crate::sim::term::Term;
use crate::sim::unknowns::Value;
use fsm_chart::chart::{Arm, Choice, TransitionId};
use fsm_chart::code::{Code, Intrinsic};
use std::rc::Rc;
use syn::{Expr, Pat, parse_quote};

impl StandIn<'_, '_> {
    /// What a payload shows comes before what was set. Each `let` adds to the scope.
    pub(super) fn holds(&mut self, guard: &Guard, of: TransitionId, scope: &mut Scope<'_>) -> bool {
        let shown = match &guard.form {
            // Without variables, that leaves a guard such as `1 < 2` to the user.
            Form::Opaque(Some(expression)) if !scope.variables.is_empty() => {
                scope.truth(expression)
            }
            Form::Let(binding) => {
                let value = scope.value(&binding.expr);
                scope.bind(&binding.pat, value.as_deref());
                payload::compare(&binding.pat, value.as_deref())
            }
            _ => None,
        };
        if let Some(truth) = shown {
            return truth;
        }
        if let Some(&Value::Truth(truth)) = self.values.get(&self.qualify(&guard.name)) {
            return truth;
        }
        match &guard.form {
            Form::Constant(truth) => *truth,
            Form::In(state) => scope.machine.is_in(*state),
            Form::Child(query) => self.answer(query, self.chart[of].source, scope.machine),
            Form::Not(inner) => !self.holds(inner, of, scope),
            Form::And(sides) => sides.iter().all(|side| self.holds(side, of, scope)),
            Form::Or(sides) => sides.iter().any(|side| self.holds(side, of, scope)),
            Form::Let(_) | Form::Opaque(_) => {
                let transition = &self.chart[of];
                let mut code = transition.guard.iter().chain(transition.work.code());
                let aside = code.any(|it| it.uses(Intrinsic::Elapsed)).then(|| {
                    format!(", where elapsed!() is {:?}", scope.machine.elapsed(transition.source))
                });
                self.truth(&guard.name, of, &aside.unwrap_or_default())
            }
        }
    }

    /// The outcome, unless the command is given up.
    pub(super) fn follow(
        &mut self,
        choice: &Choice,
        of: TransitionId,
        mut scope: Scope<'_>,
    ) -> Option<TransitionId> {
        match choice {
            Choice::Outcome(outcome) => Some(*outcome),
            Choice::Match { scrutinee, arms } => self.follow_match(scrutinee, arms, of, &scope),
            Choice::If { condition, clauses, branches } => {
                let [then, otherwise] = &**branches;
                if !self.passes(condition, of, &scope) {
                    return self.follow(otherwise, of, scope);
                }
                scope.bind_all(clauses);
                self.follow(then, of, scope)
            }
        }
    }

    fn passes(&mut self, condition: &Code, of: TransitionId, scope: &Scope<'_>) -> bool {
        let sight = Sight::new(self.cast, self.member, of);
        self.holds(&Guard::new(&condition.tokens, sight), of, &mut scope.clone())
    }

    /// As much as is known of what a `match` looks at.
    fn value(&self, expression: &Expr, of: TransitionId, scope: &Scope<'_>) -> Option<Rc<Pat>> {
        let (sight, state) = (Sight::new(self.cast, self.member, of), self.chart[of].source);
        if sight.is_state(expression) {
            return self.state_of_child(state).map(Rc::new);
        }
        let Some(query) = sight.query(expression) else { return scope.value(expression) };
        let truth = self.answer(&query, state, scope.machine);
        Some(Rc::new(parse_quote!(#truth)))
    }

    fn follow_match(
        &mut self,
        scrutinee: &Code,
        arms: &[Arm],
        of: TransitionId,
        scope: &Scope<'_>,
    ) -> Option<TransitionId> {
        let name = self.qualify(&name_of(&scrutinee.tokens));
        let shown =
            syn::parse2(scrutinee.tokens.clone()).ok().and_then(|it| self.value(&it, of, scope));
        let fits = |pattern: &Term| payload::compare(&pattern.pattern, shown.as_deref());
        let possible = arms.iter().map(|arm| (arm, Term::written(&arm.pattern.tokens)));
        let (arms, patterns): (Vec<_>, Vec<_>) =
            possible.filter(|(_, pattern)| fits(pattern) != Some(false)).unzip();
        for (at, (arm, pattern)) in arms.iter().zip(&patterns).enumerate() {
            // rustc sees to it that some arm fits.
            let is_sure = fits(pattern).is_some() || at + 1 == arms.len();
            if !is_sure && !self.fits_first(&name, &patterns[at..], of) {
                continue;
            }
            let mut scope = scope.clone();
            let given = self.given(&name).and_then(Value::term).map(|it| it.pattern);
            let value =
                shown.as_deref().filter(|&it| !payload::is_unknown(it)).or(given.as_deref());
            scope.bind(&pattern.pattern, value);
            if arm.guard.as_ref().is_none_or(|guard| self.passes(guard, of, &scope)) {
                scope.hide(&arm.guard_bindings);
                return self.follow(&arm.choice, of, scope);
            }
        }
        let error = Error::new(format!("no arm of `match {name}` takes that, so nothing happened"));
        self.failure.get_or_insert(error.help("look at how the payload or error is spelled"));
        None
    }
}
