//! A transition of a random chart as source text.

use crate::binding::{Mould, Wrapping};
use crate::extras::Piece;
use crate::features::{Shape, VARIANTS};
use crate::fields::Field;
use crate::outline::{Item, Timer};
use crate::rules::{Outcome, Pattern, Rule, Trigger};
use crate::snippet::{Read, Snippet, Statement};
use crate::tailor::{Dressing, Scope, Tailor};
use crate::tree::{Kind, Node};

impl Tailor<'_> {
    pub fn rule(&mut self, source: usize, rule: &Rule) -> Item {
        let mould = (rule.trigger == Trigger::Catch).then(|| self.error_mould());
        let can_bind = mould.is_some() || self.can_bind(&rule.patterns);
        let bound = (can_bind && self.dice.percent(70)).then_some(Read::Payload);
        let (piece, has_sequel) = (Some(Piece::Guard), rule.trigger.has_sequel());
        let mut scope = Scope { bound, piece, has_sequel, is_at_rest: true, ..self.scope(source) };
        scope.steps_alone = self.features.shape != Shape::Regions && !self.features.is_inlinable()
            || rule.patterns.is_empty() && rule.trigger != Trigger::Always;
        // What the guard of an `await` binds is moved, as it is among regions.
        scope.steps_alone &= rule.trigger != Trigger::Await;
        self.reads_payload = false;
        let (percent, is_needed) = match rule.trigger {
            Trigger::Always => (15, true),
            Trigger::When => (30, true),
            Trigger::WhenFor => (80, true),
            _ => (55, false),
        };
        let is_pure = rule.trigger.must_be_pure(self.features);
        let guard = rule.is_guarded.then(|| {
            if is_pure {
                return Some(self.quiet_guard(percent));
            }
            self.chain(&mut scope, percent, true).or_else(|| self.guard(&scope, percent, is_needed))
        });
        let condition = guard.clone().flatten().unwrap_or_default();
        let guard = guard.flatten().map(|guard| format!(" if {guard}")).unwrap_or_default();
        // The duration after `for` sees what the guard has bound.
        let timing = match rule.trigger {
            Trigger::WhenFor | Trigger::DeferFor => {
                Scope { bound: None, is_at_rest: false, ..scope.clone() }
            }
            _ => self.scope(source),
        };
        let future = (rule.trigger == Trigger::Await).then(|| {
            let note = self.note(&Scope { is_at_rest: false, ..self.scope(source) });
            scope.bound = self.dice.percent(70).then_some(Read::Payload);
            self.sew(Snippet::Future(note))
        });
        let owns_payload = self.owns_payload(&rule.patterns, mould.as_ref());
        let ending = match has_sequel {
            true => {
                let attempt = if is_pure { None } else { self.any_try(&mut scope, owns_payload) };
                attempt.unwrap_or_default() + &self.ending(source, &rule.outcomes, scope)
            }
            false => ";".to_owned(),
        };
        let patterns = self.patterns(&rule.patterns, mould);
        let scope = Scope { lacks_context: self.is_made_by_new(source), ..timing };
        let result = if self.reads_payload { "n = " } else { "" };
        let mut duration = || self.duration(&scope);
        let trigger = match rule.trigger {
            Trigger::On => format!("on {patterns}{guard}"),
            Trigger::Ignore => format!("ignore {patterns}{guard}"),
            Trigger::Forward => format!("forward {patterns}{guard}"),
            Trigger::Defer => format!("defer {patterns}{guard}"),
            Trigger::DeferFor => format!("defer {patterns}{guard} for {}", duration()),
            Trigger::After => format!("after {}", duration()),
            Trigger::Every => format!("every {}", duration()),
            Trigger::When => format!("when {condition}"),
            Trigger::WhenFor => format!("when {condition} for {}", duration()),
            Trigger::Always => format!("always{guard}"),
            Trigger::Done => format!("done{guard}"),
            Trigger::Catch => format!("catch {patterns}{guard}"),
            Trigger::Await => format!("await {result}{}{guard}", future.unwrap_or_default()),
        };
        let label = rule.label.as_ref().map(|label| format!("'{label}: "));
        let trigger = label.unwrap_or_default() + &trigger;
        match rule.trigger {
            Trigger::After | Trigger::Every => {
                Item::Timer(Timer { trigger, guard: Some(guard), sequel: ending })
            }
            Trigger::WhenFor => Item::Timer(Timer { trigger, guard: None, sequel: ending }),
            Trigger::Done => Item::Done(trigger + &ending),
            _ => Item::Other(trigger + &ending),
        }
    }

    fn any_try(&mut self, scope: &mut Scope, owns_payload: bool) -> Option<String> {
        let may_try = self.features.extras.tries && self.dressing != Dressing::Bare;
        (may_try && self.dice.percent(35)).then(|| {
            scope.piece = Some(Piece::Try);
            format!(" try {}", self.attempt(scope, owns_payload))
        })
    }

    /// All that follows a trigger and its `try`.
    fn ending(&mut self, source: usize, outcomes: &[Outcome], mut scope: Scope) -> String {
        let [only] = outcomes else {
            scope.piece = Some(Piece::Choice);
            let end = self.dice.pick(&["", ";"]);
            return format!(" => {}{end}", self.choice(source, outcomes, scope));
        };
        let (targets, block) = self.outcome(source, only, scope);
        let ending = targets.map(|targets| format!(" => {targets}")).unwrap_or_default();
        ending + &block.map_or(";".to_owned(), |block| format!(" do {block}"))
    }

    /// A `match` or an `if` that leads to each of the outcomes, or else the only one.
    fn choice(&mut self, source: usize, outcomes: &[Outcome], scope: Scope) -> String {
        if let [only] = outcomes {
            return match self.outcome(source, only, scope) {
                (Some(targets), Some(block)) => format!("{targets} do {block}"),
                (Some(targets), None) => targets,
                (None, Some(block)) => format!("do {block}"),
                (None, None) => format!("do {}", self.sew(Snippet::Block(Vec::new()))),
            };
        }
        if self.dressing != Dressing::Bare && self.dice.percent(55) {
            return self.arms(source, outcomes, &scope);
        }
        let (first, rest) = outcomes.split_at(1 + self.dice.below(outcomes.len() - 1));
        let mut inner = scope.clone();
        let condition = self.condition(&mut inner, true);
        let then = self.choice(source, first, inner);
        match self.choice(source, rest, scope) {
            chained if chained.starts_with("if ") => {
                format!("if {condition} {{ {then} }} else {chained}")
            }
            otherwise => format!("if {condition} {{ {then} }} else {{ {otherwise} }}"),
        }
    }

    /// Guarded arms come first, and the last takes all, so that rustc finds each one reachable.
    fn arms(&mut self, source: usize, mut outcomes: &[Outcome], scope: &Scope) -> String {
        let offer = self.offer(scope, 65);
        let wrapping = offer.wrapping;
        let mut text = format!("match {} {{", self.sew(Snippet::Scrutinee(offer)));
        let count = 2 + self.dice.below(outcomes.len() - 1);
        for arms_to_come in (0..count).rev() {
            let spare = outcomes.len() - arms_to_come;
            let share = if arms_to_come == 0 { spare } else { 1 + self.dice.below(spare) };
            let is_guarded = arms_to_come > 1 || arms_to_come == 1 && self.dice.percent(35);
            let mut inner = scope.clone();
            let mould = match self.dice.below(5) {
                _ if arms_to_come == 0 => Mould::Any,
                0 if is_guarded => Mould::Any,
                1 => Mould::Nothing,
                _ => Mould::Something(self.declare(&mut inner, wrapping)),
            };
            let pattern = self.sew(Snippet::Pattern(mould));
            // An arm's guard goes to rustc as it is, and Rust 1.85 has no `let` there.
            let guard = is_guarded.then(|| format!(" if {}", self.condition(&mut inner, false)));
            let choice = self.choice(source, &outcomes[..share], inner).replace('\n', "\n    ");
            text += &format!("\n    {pattern}{} => {choice},", guard.unwrap_or_default());
            outcomes = &outcomes[share..];
        }
        text + "\n}"
    }

    fn condition(&mut self, scope: &mut Scope, may_bind: bool) -> String {
        self.chain(scope, 50, may_bind).or_else(|| self.guard(scope, 50, true)).unwrap_or_default()
    }

    /// The targets and the block, as far as there are any.
    fn outcome(
        &mut self,
        source: usize,
        outcome: &Outcome,
        scope: Scope,
    ) -> (Option<String>, Option<String>) {
        let scope = Scope { piece: Some(Piece::Block), is_at_rest: false, ..scope };
        let mut owned = self.owned_tokens(source, outcome);
        owned.retain(|token| scope.fields.iter().any(|it| it.name == token.name));
        let (mut later, mut block) = (scope.clone(), None);
        let owes = scope.variables.iter().any(|it| self.owed.contains(it));
        if self.dice.percent(self.density.block) || owes {
            let dropped = self.dice.percent(25).then(|| give_up(&mut later, &mut owned));
            block = Some(self.block(&scope, dropped.flatten()));
        }
        let external = if outcome.external { "external " } else { "" };
        let targets = (!outcome.targets.is_empty())
            .then(|| format!("{external}{}", self.targets(&outcome.targets, Some((later, owned)))));
        (targets, block)
    }

    /// Counted fields that a transition is sure to own.
    fn owned_tokens(&self, source: usize, outcome: &Outcome) -> Vec<Field> {
        let (tree, targets) = (self.tree, &outcome.targets);
        let stays_in = |outer: usize| {
            let is_inside =
                |&it: &Node| it != Node::State(outer) && tree.holds(outer, tree.anchor(it));
            !outcome.external && targets.iter().all(is_inside)
        };
        let has_regions = |state: usize| {
            let may_inline_some = self.features.is_inlinable() && tree.states[state].run.is_some();
            tree.states[state].kind == Kind::Parallel || may_inline_some
        };
        let is_owned = |&state: &usize| {
            targets
                .iter()
                .any(|&it| it == Node::State(state) || !tree.holds(state, tree.anchor(it)))
                && !tree.all().any(|it| has_regions(it) && tree.holds(state, it))
                && tree.keeper(state).is_none_or(|history| stays_in(history.parent))
        };
        let fields = tree.lineage(source).filter(is_owned).flat_map(|it| &tree.states[it].fields);
        fields.filter(|field| field.is_counted).cloned().collect()
    }

    /// Whether `n` is a value that is not `Copy`, and that no other region could want.
    fn owns_payload(&self, patterns: &[Pattern], mould: Option<&Mould>) -> bool {
        match (patterns, mould) {
            (&[Pattern::Variant(it) | Pattern::Exactly(it, _)], _) => {
                self.features.events.has_parcel(it) && self.features.shape != Shape::Regions
            }
            (_, Some(Mould::Whole { by_ref })) => !by_ref,
            (_, Some(Mould::Mishaps { kinds, .. })) => kinds == &[2],
            _ => false,
        }
    }

    /// They bind `n` only if the rest of the transition has read it.
    fn patterns(&mut self, patterns: &[Pattern], mould: Option<Mould>) -> String {
        let binds = self.reads_payload;
        let mould = match mould {
            None => {
                return Vec::from_iter(patterns.iter().map(|&it| self.pattern(it, binds)))
                    .join(" | ");
            }
            Some(Mould::Mishaps { kinds, is_small, .. }) => {
                Mould::Mishaps { kinds, is_small, binds }
            }
            Some(whole) if binds => whole,
            Some(_) => Mould::Any,
        };
        self.sew(Snippet::Pattern(mould))
    }

    /// Alternatives must bind the same type.
    fn can_bind(&self, patterns: &[Pattern]) -> bool {
        let events = self.features.events;
        !patterns.is_empty()
            && patterns.iter().all(|pattern| match *pattern {
                Pattern::Any => false,
                Pattern::Variant(it) | Pattern::Exactly(it, _) => {
                    events.has_payload(it) && (patterns.len() == 1 || !events.has_parcel(it))
                }
            })
    }

    fn pattern(&mut self, pattern: Pattern, binds: bool) -> String {
        let events = self.features.events;
        let is_shared =
            |variant| events.has_parcel(variant) && self.features.shape == Shape::Regions;
        let name = |variant| if is_shared(variant) { "ref n" } else { "n" };
        match pattern {
            Pattern::Any => "_".to_owned(),
            Pattern::Variant(it) if binds => events.around(it, name(it)),
            Pattern::Variant(it) if self.dice.percent(25) => events.around(it, "_"),
            Pattern::Variant(it) => VARIANTS[it].to_owned(),
            Pattern::Exactly(it, number) if binds && events.has_parcel(it) => {
                events.around(it, &format!("{} @ Parcel({number})", name(it)))
            }
            Pattern::Exactly(it, number) if binds => events.around(it, &format!("n @ {number}")),
            Pattern::Exactly(it, number) => events.carrying(it, &number.to_string()),
        }
    }
}

/// The statement that drops a field or a variable, which later code then cannot see.
fn give_up(scope: &mut Scope, owned: &mut Vec<Field>) -> Option<Statement> {
    if let Some(field) = owned.pop() {
        scope.fields.retain(|it| it.name != field.name);
        return Some(Statement::Drop(field.name));
    }
    let at = scope.variables.iter().position(|it| it.wrapping == Wrapping::Leased)?;
    Some(Statement::Release(scope.variables.remove(at).name))
}
