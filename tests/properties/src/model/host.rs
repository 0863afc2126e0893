//! What the interpreter asks of the user's code, and what the observer hears.

use super::code::Place;
use super::{Actor, Feat, Machine, Stage};
use crate::context::{Record, is_soon, wait};
use crate::extras::Mishap;
use crate::inlining::Deed;
use fsm_chart::chart::{self, EventId, Node, Pattern, StateId, Target, TransitionId, Trigger};
use fsm_chart::interpret::{
    self, Block, Effects, Entry, Host, Origin, Reply, Request, Role, Route,
};
use fsm_random::{Mould, Signal, Snippet, VARIANTS};
use std::time::Duration;

type Cause<'a> = interpret::Cause<'a, Signal, Mishap>;
type Happening<'a> = interpret::Happening<'a, Signal, Mishap>;

impl Host for Actor<'_, '_> {
    type Event = Signal;
    type Error = Mishap;

    fn variant(&self, event: &Signal) -> Option<EventId> {
        self.chart().event_ids().find(|&id| self.chart()[id] == VARIANTS[event.variant])
    }

    /// A random chart's pattern holds at most one digit, which the payload must equal.
    fn matches(&mut self, _: TransitionId, pattern: &Pattern, event: &Signal) -> bool {
        let wanted = pattern.text().chars().find_map(|letter| letter.to_digit(10));
        wanted.is_none_or(|wanted| wanted == event.payload)
    }

    fn catches(&mut self, id: TransitionId, error: &Mishap) -> bool {
        let Trigger::Catch(pattern) = &self.chart()[id].trigger else { panic!("no `catch`") };
        let Mould::Mishaps { kinds, is_small, .. } = self.mould(pattern) else { return true };
        kinds.contains(&(error.number() % 3)) && (!is_small || error.number() < Mould::SMALL)
    }

    fn guard(
        &mut self,
        id: TransitionId,
        cause: Cause<'_>,
        machine: &Machine<'_>,
    ) -> Result<bool, Mishap> {
        self.model.stage.set(Stage::BetweenSteps);
        self.tell_untold();
        let guard = self.chart()[id].guard.as_ref().expect("it has a guard");
        self.ask(id, machine, |it| it.holds(guard, it.place_of(id, cause, machine)))
            .inspect(|&held| self.note_guard(id, held))
    }

    fn choose(
        &mut self,
        id: TransitionId,
        cause: Cause<'_>,
        machine: &Machine<'_>,
    ) -> Result<TransitionId, Mishap> {
        self.model.stage.set(self.stage_of_work(id));
        let choice = self.chart()[id].work.choice.as_ref().expect("it has a choice");
        self.ask(id, machine, |it| it.decide(choice, it.place_of(id, cause, machine)))
            .inspect_err(|_| self.note_failure_of(id))
    }

    fn duration(&mut self, id: TransitionId, machine: &Machine<'_>) -> Duration {
        let transition = &self.chart()[id];
        if matches!(transition.trigger, Trigger::When(_) | Trigger::Defer(..)) {
            self.model.stage.set(Stage::BetweenSteps);
        }
        let code = transition.trigger.delay().and_then(chart::Delay::code);
        match code.map(|code| self.model.snippet(&code.tokens)) {
            Some(Snippet::Wait(note)) => {
                wait(self.number(note, self.place_of(id, Cause::None, machine)))
            }
            other => panic!("{other:?} is no duration"),
        }
    }

    fn finishes(&mut self, id: TransitionId, machine: &Machine<'_>) -> bool {
        self.model.stage.set(Stage::BetweenSteps);
        let future =
            self.chart()[id].trigger.awaited().map(|it| self.model.snippet(&it.future.tokens));
        let Some(Snippet::Future(note)) = future else { panic!("{future:?} is no future") };
        let number = self.note(note, Place::new(machine, self.chart()[id].source));
        self.results.insert(id, number);
        is_soon(number)
    }

    fn run(
        &mut self,
        block: Block<'_>,
        cause: Cause<'_>,
        machine: &Machine<'_>,
    ) -> Effects<Signal, Mishap> {
        match block.role {
            Role::Frame(..) => self.model.stage.set(Stage::BetweenSteps),
            Role::Try(id) => self.model.stage.set(self.stage_of_work(id)),
            Role::Enter | Role::Exit | Role::Do(_) => {}
        }
        let place = match block.role {
            Role::Enter | Role::Exit => Place::new(machine, block.state),
            Role::Frame(_, dt) => Place { dt, ..Place::new(machine, block.state) },
            Role::Try(id) | Role::Do(id) => self.place_of(id, cause, machine),
        };
        self.report(Deed::Run(block), machine);
        let effects = self.block(block.code, place);
        if let (Role::Try(id), Some(_)) = (block.role, &effects.error) {
            self.note_failure_of(id);
        }
        self.report(Deed::Ran(block, &effects), machine);
        effects
    }

    fn call_child(
        &mut self,
        state: StateId,
        request: Request<'_, Signal>,
        _: &Machine<'_>,
    ) -> Reply<Mishap> {
        match request {
            Request::Start | Request::Stop => {}
            _ => self.model.stage.set(Stage::BetweenSteps),
        }
        // The `let` of a `forward` is reported once the child has answered.
        if !matches!(request, Request::Offer(_)) {
            self.tell_untold();
        }
        self.serve(state, request)
    }

    fn hear(&mut self, happening: Happening<'_>, machine: &Machine<'_>) {
        let chart = self.chart();
        self.report(Deed::Hear(&happening), machine);
        self.note_happening(&happening, machine);
        if !matches!(happening, Happening::Reset(_)) {
            self.model.stage.set(self.stage_of(&happening));
            self.model.offers_kept.set(matches!(happening, Happening::Offer(_, Origin::Kept)));
        }
        match happening {
            Happening::Enter(entry) => {
                self.fill_fields(entry, machine);
                self.hook(
                    (entry.state != StateId::ROOT)
                        .then_some(Record::Entered(self.model.place(entry.state))),
                );
            }
            Happening::Place(entry) => self.fill_fields(entry, machine),
            Happening::Exited(state) => {
                self.hook(
                    (state != StateId::ROOT).then_some(Record::Exited(self.model.place(state))),
                );
                self.own.exited.push(state);
            }
            Happening::Resume(state) if state != StateId::ROOT => {
                self.hook(Some(Record::Resumed(self.model.place(state))));
            }
            Happening::PutAside(state) => self.own.put_aside.push(state),
            Happening::Dropped(state) => {
                self.drop_exited();
                self.drop_fields(state);
                self.count_if_it_has_data(state, Feat::Forgotten);
            }
            Happening::Transition(id) => self.hook(Some(Record::Taken { transition: id.0 })),
            Happening::Arguments(id, cause) => {
                self.pass_arguments(&chart[id].targets, self.place_of(id, cause, machine));
            }
            Happening::Trigger(id) => {
                self.hook(Some(Record::Triggered { keyword: chart[id].keyword().into() }));
            }
            Happening::Unhandled(event) => self.unhandled(event, false, machine),
            Happening::Refused(event) => self.unhandled(event, true, machine),
            Happening::Time(time) if chart.hooks.is_some() => self.cx.pass(time),
            _ => {}
        }
    }
}

impl Actor<'_, '_> {
    fn place_of<'m>(
        &self,
        id: TransitionId,
        cause: Cause<'_>,
        machine: &'m Machine<'m>,
    ) -> Place<'m> {
        let payload = match cause {
            Cause::None => self.results.get(&self.chart()[id].head).copied(),
            Cause::Event(event) => Some(event.payload),
            Cause::Error(error) => Some(error.number()),
        };
        let transition = &self.chart()[id];
        Place { head: Some(transition.head), payload, ..Place::new(machine, transition.source) }
    }

    fn ask<T>(
        &mut self,
        id: TransitionId,
        machine: &Machine<'_>,
        answer: impl FnOnce(&mut Self) -> Result<T, Mishap>,
    ) -> Result<T, Mishap> {
        self.report(Deed::Ask(id), machine);
        answer(self).inspect_err(|_| self.report(Deed::Fail(id), machine))
    }

    /// A chart that has a referee has only such `always` as can be asked without a trace.
    fn report(&mut self, deed: Deed<'_>, machine: &Machine<'_>) {
        let Some(referee) = &self.model.referee else { return };
        let fsm_chart::Machine { chart, plan, .. } = &self.model.compiled;
        let is_enabled = |&id: &TransitionId| {
            let always = &chart[id];
            matches!(always.trigger, Trigger::Always)
                && machine.is_in(always.source)
                && !machine.configuration().is_already_there(plan, id)
                && always
                    .guard
                    .iter()
                    .all(|it| self.holds(it, Place::new(machine, always.source)).is_ok_and(|it| it))
        };
        let restless =
            Vec::from_iter(chart.transition_ids().filter(is_enabled).map(|it| chart[it].source));
        referee.borrow_mut().watch(deed, chart, machine, &restless);
    }

    fn hook(&mut self, record: Option<Record>) {
        if let Some(record) = record.filter(|_| self.chart().hooks.is_some()) {
            self.cx.record(record);
        }
    }

    fn stage_of_work(&self, id: TransitionId) -> Stage {
        match self.chart()[id].trigger {
            Trigger::After(_) => Stage::Firing,
            _ => Stage::BetweenSteps,
        }
    }

    fn stage_of(&self, happening: &Happening<'_>) -> Stage {
        match *happening {
            Happening::Trigger(_)
            | Happening::Exit(_)
            | Happening::Exited(_)
            | Happening::PutAside(_) => Stage::Exits,
            Happening::Transition(id) | Happening::Arguments(id, _) => {
                let chart = self.chart();
                let is_named = |field: &chart::Field| {
                    let name = field.name.to_string();
                    field.ty.to_string() == "Token"
                        && chart[id].actions().any(|code| code.mentions(&name))
                };
                let left = self.own.exited.iter().filter(|it| !self.own.put_aside.contains(it));
                let mut left = left.flat_map(|&state| &chart[state].fields);
                let before = self.model.stage.get() == Stage::Actions { own_fields: true };
                Stage::Actions { own_fields: before || left.any(is_named) }
            }
            Happening::Enter(_) => Stage::Entries,
            _ => Stage::BetweenSteps,
        }
    }

    fn unhandled(&mut self, event: &Signal, refused: bool, machine: &Machine<'_>) {
        let event = self.variant(event).map(|id| self.chart()[id].to_string());
        self.hook(Some(Record::Unhandled {
            state: self.model.first_leaf(machine),
            event,
            refused,
        }));
    }

    fn pass_arguments(&mut self, targets: &[Target], place: Place<'_>) {
        for target in targets {
            let fields = self.chart()[self.chart().anchor(target.node)].parameters();
            for (field, argument) in fields.zip(&target.arguments) {
                let value = self.value(argument, place);
                self.own.arguments.insert(field.name.to_string(), value);
            }
        }
    }

    fn count_if_it_has_data(&self, state: StateId, feat: Feat) {
        let chart = self.chart();
        let has_timers = chart.heads(state).any(|it| chart[it].trigger.delay().is_some());
        if has_timers || !chart[state].fields.is_empty() {
            self.model.feats.borrow_mut().push(feat);
        }
    }

    fn drop_fields(&mut self, state: StateId) {
        for field in &self.chart()[state].fields {
            self.values.remove(&field.name.to_string());
        }
    }

    pub fn drop_exited(&mut self) {
        let put_aside = std::mem::take(&mut self.own.put_aside);
        for state in std::mem::take(&mut self.own.exited) {
            if !put_aside.contains(&state) {
                self.drop_fields(state);
            }
        }
    }

    fn fill_fields(&mut self, entry @ Entry { state, route }: Entry, machine: &Machine<'_>) {
        let chart = self.chart();
        self.drop_exited();
        self.cx.counts_tokens |= self.counted_tokens.take() == Some(true);
        if entry.is_resumed(chart) {
            return self.count_if_it_has_data(state, Feat::Resumed);
        }
        let targets: &[Target] = match route {
            Route::Initial(outer) => &chart[outer].initial,
            Route::Default(history) => &chart[history].default,
            Route::Start | Route::Transition(_) | Route::Memory(_) => &[],
        };
        let named = targets.iter().filter(|target| target.node == Node::State(state));
        let mut arguments = named.flat_map(|target| &target.arguments);
        for field in chart[state].fields.iter().filter(|it| !it.is_child) {
            let name = field.name.to_string();
            let value = match field.default.as_ref().or_else(|| arguments.next()) {
                Some(code) => self.value(code, Place::new(machine, state)),
                None => self.own.arguments.remove(&name).expect("a target passed it"),
            };
            self.values.insert(name, value);
        }
    }
}
