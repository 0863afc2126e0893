//! The first stage of a staged step: each region chooses a transition, and takes none.
//!
//! A leaf that finds nothing in its own region asks the regions around it, each of which answers
//! only the first leaf to reach it. So the turn of an outer region is known only at run time.

use super::builder::{Builder, Lowered, set, when};
use super::conflicts::Conflicts;
use super::{bindings, offer, reasons, search, site};
use crate::layout::{RegionId, binds, is_defer, under};
use crate::program::{
    Arm, Block, Cue, EventArm, EventPlace, Expr, Job, Label, Local, Op, Returns, Runs, Runtime,
    Subject, Switch,
};
use fsm_chart::chart::{StateId, TransitionId, unraw};

/// A point of the selection at which a region may choose.
pub struct Turn {
    pub region: RegionId,
    /// The region whose leaf leads there.
    pub asker: RegionId,
    /// What it may choose there.
    pub members: Vec<TransitionId>,
}

pub struct Selection {
    cue: Cue,
    /// The transitions of each region.
    pub by_region: Vec<Vec<TransitionId>>,
    /// The states that have any, in written order.
    sources: Vec<StateId>,
    /// In the order in which they come.
    pub turns: Vec<Turn>,
    conflicts: Conflicts,
}

impl Selection {
    /// Gives the statements too, after which each region's local holds what it will take.
    pub fn new<'c>(b: &mut Builder<'c>, cue: Cue, members: &[TransitionId]) -> (Self, Block<'c>) {
        let mut by_region: Vec<_> = b.layout.regions.ids().map(|_| Vec::new()).collect();
        let mut sources = Vec::new();
        for &id in members {
            by_region[b.layout.regions.of(b.chart[id].source).0].push(id);
            sources.push(b.chart[id].source);
        }
        sources.dedup();
        let mut it =
            Self { cue, by_region, sources, turns: Vec::new(), conflicts: Conflicts::default() };
        let mut search = it.visit(b, RegionId::BODY);
        let mut block = Vec::new();
        for region in b.layout.regions.ids().filter(|region| !it.by_region[region.0].is_empty()) {
            block.push(Op::Var(Local::Chosen(region), Expr::Transition(None)));
            block.push(Op::Var(Local::Asked(region), Expr::Bool(false)));
        }
        for turn in &it.turns {
            block.push(Op::Var(Local::Turn(turn.region, turn.asker), Expr::Bool(false)));
        }
        block.append(&mut it.conflicts.declare());
        for &id in members.iter().filter(|&&id| b.layout.counts_attempts(id)) {
            block.push(Op::Do(Runtime::ResetAttempts.of(vec![Expr::Attempts(id)])));
        }
        let mut carriers = members.to_vec();
        carriers.retain(|&id| {
            offer::rivalry(b, cue).of(id).has_rival && !bindings::carried(b.chart, id).is_empty()
        });
        block.extend(carriers.iter().map(|&id| Op::Var(Local::Carried(id), Expr::None)));
        block.append(&mut search);
        for id in carriers {
            let chosen = Local::Chosen(b.layout.regions.of(b.chart[id].source));
            block.push(when(
                Expr::Is(chosen, Some(id)).not(),
                vec![set(Local::Carried(id), Expr::None)],
            ));
        }
        (it, block)
    }

    /// The leaves under an active region, in written order.
    fn visit<'c>(&mut self, b: &mut Builder<'c>, region: RegionId) -> Block<'c> {
        let (chart, regions) = (b.chart, &b.layout.regions);
        let has_inner =
            |&tip: &StateId| under(chart, &self.sources, tip).iter().any(|&it| it != tip);
        let (forks, ends): (Vec<_>, Vec<_>) =
            regions[region].tips.iter().copied().partition(has_inner);
        let mut arms = Vec::new();
        for fork in forks {
            let (mut body, mut has_climbed) = (Vec::new(), false);
            for &child in &chart[fork].children {
                // After a region that can find nothing, those around it have been asked.
                let is_empty = under(chart, &self.sources, child).is_empty();
                if !(is_empty && has_climbed) {
                    body.append(&mut self.visit(b, regions.of(child)));
                }
                has_climbed |= is_empty;
            }
            arms.push(Arm::new(vec![fork], body));
        }
        let mut block =
            if ends.is_empty() { Vec::new() } else { self.ask(b, region, region, &ends) };
        if ends.is_empty() && arms.len() == 1 {
            block = arms.pop().map(|arm| arm.body).unwrap_or_default();
        } else if !arms.is_empty() {
            block = vec![Switch::op(Subject::Tip(region, Expr::Tip(region)), arms, block)];
        }
        block.append(&mut self.conflicts.publish(b, region, &self.by_region[region.0]));
        block
    }

    /// Asks a region whose tip is one of `tips`, and then those around it if it has nothing.
    fn ask<'c>(
        &mut self,
        b: &mut Builder<'c>,
        region: RegionId,
        asker: RegionId,
        tips: &[StateId],
    ) -> Block<'c> {
        let (chart, regions) = (b.chart, &b.layout.regions);
        let mut members = self.by_region[region.0].clone();
        members.retain(|&id| !under(chart, tips, chart[id].source).is_empty());
        let parallel = chart[regions[region].top].parent;
        let climb = |it: &mut Self, b: &mut Builder<'c>| match parallel {
            Some(parallel) => it.ask(b, regions.of(parallel), asker, &[parallel]),
            None => Vec::new(),
        };
        if members.is_empty() {
            return climb(self, b);
        }
        let (chosen, is_first) =
            (Local::Chosen(region), self.turns.iter().all(|it| it.region != region));
        let resolve = self.conflicts.resolve(b, region, &members, &self.by_region, &self.turns);
        let mut block = vec![
            set(Local::Asked(region), Expr::Bool(true)),
            set(Local::Turn(region, asker), Expr::Bool(true)),
        ];
        if offer::rivalry(b, self.cue).selects_in_place() {
            block.append(&mut self.select_in_place(b, region, &members));
        } else {
            block.push(set(chosen, self.call_select(b, region)));
        }
        self.turns.push(Turn { region, asker, members });
        block.push(Op::If(Expr::Is(chosen, None), climb(self, b), resolve));
        if is_first || region == asker {
            block
        } else {
            vec![when(Expr::Local(Local::Asked(region)).not(), block)]
        }
    }

    /// A transition that has no rival is taken there and then.
    fn select_in_place<'c>(
        &self,
        b: &mut Builder<'c>,
        region: RegionId,
        members: &[TransitionId],
    ) -> Block<'c> {
        let (top, rivalry) = (b.layout.regions[region].top, offer::rivalry(b, self.cue));
        search::among(b, top, members, (self.cue, EventPlace::Searched), &mut |b, id| {
            if !rivalry.of(id).has_rival && !is_defer(&b.chart[id].trigger) {
                return search::take_found(b, id);
            }
            let mut block = note_deferral(b, id);
            block.extend(bindings::carry(b.chart, id));
            block.push(set(Local::Chosen(region), Expr::Transition(Some(id))));
            block.push(Op::Break(Label::Region(region)));
            block
        })
    }

    fn call_select<'c>(&self, b: &mut Builder<'c>, region: RegionId) -> Expr<'c> {
        let job = Job::Select(region, self.cue);
        match self.cue {
            Cue::Event(class) if b.layout.classes[class].lends_kept_events => {
                Expr::CallLending(b.request(job))
            }
            Cue::Event(_) => b.call(job, vec![Expr::Borrow(Local::Event, true)]),
            Cue::Always | Cue::Catch => b.call(job, Vec::new()),
        }
    }
}

/// The event is lent mutably, as a shared borrow held across an `await` would ask it to be `Sync`.
pub fn select<'c>(b: &mut Builder<'c>, region: RegionId, cue: Cue) -> Lowered<'c> {
    let (chart, regions) = (b.chart, &b.layout.regions);
    let (mut members, _) = offer::members(b, cue);
    members.retain(|&id| regions.of(chart[id].source) == region);
    let mut body =
        search::among(b, regions[region].top, &members, (cue, EventPlace::Lent), &mut |b, id| {
            let mut block = note_deferral(b, id);
            block.push(Op::Return(Expr::Transition(Some(id))));
            block
        });
    body.push(Op::Return(Expr::Transition(None)));
    let params = if cue == Cue::Always { Vec::new() } else { vec![Local::LentEvent] };
    Lowered::new(params, Returns::Like(Local::First), body)
}

fn note_deferral<'c>(b: &Builder<'c>, id: TransitionId) -> Block<'c> {
    let mut block = Vec::new();
    if is_defer(&b.chart[id].trigger) {
        let limit = search::defer_limit(b, id, &mut block);
        block.extend(reasons::note_deferrer(b, id));
        block.push(Op::Do(Runtime::NoteDeferral.of(vec![limit])));
    }
    block
}

/// Bindings by value are moved only once a guard has passed. This makes an arm return from its guard
/// instead, so that it sees them as in any `match`, and the event stays whole.
pub fn peek<'c>(b: &Builder<'c>, id: TransitionId, arm: &mut EventArm<'c>) {
    if !binds(b.chart, id) {
        return;
    }
    arm.runs = Runs::EndingGuard;
    let mut unused = site::bound_by(b.chart, id);
    unused.retain(|name| {
        let is_used = b.chart[id].guard.as_ref().is_some_and(|it| it.surely_uses(&unraw(name)));
        !is_used && !is_defer(&b.chart[id].trigger)
    });
    // Clippy objects to an operand that is nothing but a `return`.
    if let [Op::Return(chosen)] = arm.body.as_slice() {
        arm.body = vec![Op::Let(Local::First, chosen.clone()), Op::Return(Local::First.into())];
    }
    if arm.guard.is_none() {
        arm.guard = Some(Expr::HasMatched(unused));
        return;
    }
    arm.body.insert(0, Op::Mention(unused));
    if b.layout.counts_attempts(id) {
        let attempt = Runtime::Attempt.of(vec![Expr::Attempts(id)]);
        arm.guard = arm.guard.take().map(|guard| Expr::All(vec![attempt, guard]));
    }
}
