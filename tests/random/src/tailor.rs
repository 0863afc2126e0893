//! Makes up the user code of a random chart.

use crate::binding::Variable;
use crate::dice::Dice;
use crate::extras::Piece;
use crate::family::{PLACES, Run};
use crate::features::{Features, Signal};
use crate::fields::Field;
use crate::snippet::{Note, Read, Snippet, Statement, Test};
use crate::tree::Tree;

/// How much user code a chart has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dressing {
    /// Every entry, exit, transition and guard logs.
    Full,
    /// Some kinds of code are rare, and some absent.
    Sparse,
    /// There is none but `is_in!` in conditions, and there are no fields.
    Bare,
}

impl Dressing {
    /// Each of them.
    pub const ALL: [Self; 3] = [Self::Full, Self::Sparse, Self::Bare];
}

/// The chance, in percent, of each kind of code.
pub struct Density {
    pub enter: usize,
    pub exit: usize,
    pub block: usize,
    pub frame: usize,
    pub guard: usize,
    pub value: usize,
}

/// What one piece of code can see.
#[derive(Clone, Default)]
pub struct Scope {
    pub fields: Vec<Field>,
    /// What each of its notes reads, so that no binding is unused.
    pub bound: Option<Read>,
    /// Whether it may use `is_in!` and `elapsed!`.
    pub has_intrinsics: bool,
    /// Whether it may use `state!`.
    pub is_at_rest: bool,
    pub variables: Vec<Variable>,
    /// Whether a block can follow, to use the variables that it declares.
    pub has_sequel: bool,
    /// Whether its transition never shares a step with another region's.
    pub steps_alone: bool,
    /// The timers that it may reset, if it is a block.
    pub labels: Vec<String>,
    /// What it is, unless that is a kind that never fails.
    pub piece: Option<Piece>,
    /// Whether `new` might evaluate it, so that it must not name the context.
    pub lacks_context: bool,
    /// Whether all variables of transitions are gone by the time that it runs.
    pub outlives_variables: bool,
    /// The child that it may look at while the machine is at rest.
    pub child: Option<String>,
}

pub struct Tailor<'a> {
    pub tree: &'a Tree,
    pub features: &'a Features,
    pub dressing: Dressing,
    pub density: Density,
    pub dice: Dice,
    pub snippets: Vec<Snippet>,
    /// The variables that rustc would call unused, or needlessly `mut`, if no more code came.
    pub owed: Vec<Variable>,
    /// Whether the transition being written needs its pattern to bind `n`.
    pub reads_payload: bool,
    sites: usize,
}

impl<'a> Tailor<'a> {
    pub fn new(tree: &'a Tree, features: &'a Features, dressing: Dressing, mut dice: Dice) -> Self {
        let [enter, exit, block, frame, guard, value] =
            [100, 100, 100, 50, 100, 90].map(|full| match dressing {
                Dressing::Full => full,
                Dressing::Sparse => dice.pick(&[0, 0, 12, 30, 70]),
                Dressing::Bare => 0,
            });
        let density = Density { enter, exit, block, frame, guard, value };
        Self {
            tree,
            features,
            dressing,
            density,
            dice,
            snippets: Vec::new(),
            owed: Vec::new(),
            reads_payload: false,
            sites: tree.base * PLACES,
        }
    }

    /// What the hooks, guards and durations of a state see.
    pub fn scope(&self, state: usize) -> Scope {
        let fields = self.tree.lineage(state).flat_map(|it| self.tree.states[it].fields.clone());
        let rules = self.tree.lineage(state).flat_map(|it| &self.tree.states[it].rules);
        let labels = rules.filter_map(|rule| rule.label.clone()).collect();
        // Inlined states leave no child to name.
        let run = self.tree.states[state].run.as_ref().filter(|_| !self.features.is_inlinable());
        Scope {
            fields: fields.collect(),
            labels,
            child: run.map(Run::name),
            has_intrinsics: true,
            ..Scope::default()
        }
    }

    /// Whether `new` might enter a state.
    pub fn is_made_by_new(&self, state: usize) -> bool {
        self.features.extras.new && self.tree.may_start_in(state)
    }

    /// Lists a snippet, and gives its text.
    pub fn sew(&mut self, snippet: Snippet) -> String {
        let text = snippet.to_string();
        self.snippets.push(snippet);
        text
    }

    /// A block, which may end by dropping a field or a variable that it owns.
    pub fn block(&mut self, scope: &Scope, dropped: Option<Statement>) -> String {
        let mut statements = Vec::new();
        if self.dressing == Dressing::Full || self.dice.percent(85) {
            statements.push(Statement::Note(self.note(scope)));
        }
        for variable in
            scope.variables.iter().filter(|it| self.owed.contains(it)).collect::<Vec<_>>()
        {
            self.owed.retain(|it| it != variable);
            statements.extend(variable.is_mut.then(|| Statement::Grow(variable.name.clone())));
            let mut note = self.note(scope);
            note.reads.push(Read::Variable(variable.name.clone()));
            statements.push(Statement::Note(note));
        }
        if self.features.is_inlinable() && scope.piece == Some(Piece::Block) {
            statements.extend(self.dice.percent(70).then_some(Statement::Stir));
        }
        if self.features.is_async && self.dice.percent(30) {
            statements.push(Statement::Pause);
        }
        if dropped.is_none() && self.dice.percent(6) {
            statements.push(Statement::Return(self.chance(scope, 50)));
            statements.push(Statement::Note(self.note(scope)));
        }
        if self.dice.percent(40) {
            statements.extend(self.dice.any(&scope.fields).map(|it| Statement::Bump(it.name)));
        }
        let raise_chance = match scope.piece {
            // No event leads back to a frame's hook, so what that raises forms no cycle.
            Some(Piece::Frame) if self.features.avoids_cycles() => 40,
            _ if self.features.avoids_cycles() => 3,
            _ if self.dressing == Dressing::Full => 14,
            _ => 35,
        };
        while self.features.raise && self.dice.percent(raise_chance) {
            // Many raises tell a family from inlined states, so some runs must be able to avoid each.
            let is_tested = self.dice.percent(75) || self.features.is_inlinable();
            let test = is_tested.then(|| self.chance(scope, 45));
            let variant = self.dice.pick(&self.features.variants);
            let signal = Signal { variant, payload: self.dice.below(3) as u32 };
            statements.push(Statement::Raise(test, signal, self.features.events));
        }
        self.strew(&mut statements, scope, dropped.is_none());
        statements.extend(dropped);
        self.sew(Snippet::Block(statements))
    }

    /// A guard that holds about as often as `percent` says, unless this one is to be left out.
    pub fn guard(&mut self, scope: &Scope, percent: usize, is_needed: bool) -> Option<String> {
        let scope = Scope { is_at_rest: true, ..scope.clone() };
        let test = if self.dice.percent(self.density.guard) {
            let chance = self.chance(&scope, percent);
            match self.dice.below(8) {
                0 if self.features.inspects => Test::Both([self.pure_test(), chance].into()),
                1 if self.features.inspects => Test::Either([chance, self.pure_test()].into()),
                2 if self.features.is_async => Test::Both([Test::Pause, chance].into()),
                _ => chance,
            }
        } else if is_needed || self.features.inspects && self.dice.percent(60) {
            self.pure_test()
        } else {
            return None;
        };
        Some(self.sew(Snippet::Guard(test)))
    }

    /// A guard that logs nothing, and that only a step can change.
    pub fn quiet_guard(&mut self, percent: usize) -> String {
        let mood = self.next_site();
        let test = match self.dice.percent(30) {
            true => {
                Test::Both([Test::IsIn(self.any_state()), Test::Mood(mood, 2 * percent)].into())
            }
            false => Test::Mood(mood, percent),
        };
        self.sew(Snippet::Guard(test))
    }

    pub fn value(&mut self, scope: &Scope, field: &Field) -> String {
        let note = self.note_for_value(scope);
        self.sew(Snippet::Value { note, is_counted: field.is_counted })
    }

    pub fn duration(&mut self, scope: &Scope) -> String {
        if self.dressing != Dressing::Bare && self.dice.percent(30) {
            let note = self.note_for_value(scope);
            return self.sew(Snippet::Wait(note));
        }
        let usual = ["10ms", "20ms", "20ms", "30ms", "40ms", "0.05s", "7500us", "80ms"];
        let rare = ["0ms", "1min"];
        let choices: &[_] = if self.dice.percent(5) { &rare } else { &usual };
        self.dice.pick(choices).to_owned()
    }

    fn note_for_value(&mut self, scope: &Scope) -> Option<Note> {
        (self.dice.percent(self.density.value) && !scope.lacks_context).then(|| self.note(scope))
    }

    fn pure_test(&mut self) -> Test {
        let state = self.any_state();
        match self.dice.below(4) {
            0 if self.features.elapsed && self.dressing != Dressing::Bare => {
                Test::Older(self.dice.pick(&[10, 20, 50]))
            }
            1 => Test::IsOut(state),
            _ => Test::IsIn(state),
        }
    }

    fn any_state(&mut self) -> usize {
        self.tree.base + 1 + self.dice.below(self.tree.states.len() - 1)
    }

    pub fn chance(&mut self, scope: &Scope, percent: usize) -> Test {
        Test::Chance(self.note(scope), percent)
    }

    pub fn note(&mut self, scope: &Scope) -> Note {
        let mut reads = Vec::from_iter(scope.bound.clone());
        let fields = scope.fields.iter().filter(|_| self.dice.percent(45));
        reads.extend(fields.map(|field| Read::Field(field.name.clone())));
        self.reads_payload |= scope.bound == Some(Read::Payload);
        for variable in scope.variables.iter().filter(|_| self.dice.percent(50)) {
            self.owed.retain(|it| it.is_mut || it != variable);
            reads.push(Read::Variable(variable.name.clone()));
        }
        let extras = &self.features.extras;
        // A child steps while the variables of its parent's first stage are alive.
        let counts_leases = scope.outlives_variables && !self.features.is_child;
        if counts_leases && (extras.lets || extras.tries || extras.choices) {
            reads.push(Read::Leases);
        }
        let child = scope.child.clone().filter(|_| scope.is_at_rest && self.dice.percent(50));
        reads.extend(child.map(Read::Child));
        if scope.has_intrinsics && self.features.elapsed && self.dice.percent(20) {
            reads.push(Read::Elapsed);
        }
        while scope.has_intrinsics && self.features.inspects && self.dice.percent(35) {
            // To its parent, the state that runs a child is a leaf.
            let asks_state =
                scope.is_at_rest && !self.features.is_inlinable() && self.dice.percent(30);
            reads.push(if asks_state { Read::State } else { Read::IsIn(self.any_state()) });
        }
        Note { site: self.next_site(), reads }
    }

    pub fn next_site(&mut self) -> usize {
        self.sites += 1;
        self.sites
    }
}
