//! Drops the selected transitions that would exit a common state.
//!
//! The earlier of two rivals wins, unless the later is written inside all of its rivals. Which pairs
//! conflict is known here, so at run time only a few flags say what has been selected so far. A
//! machine whose transitions all keep to their regions has none.

use super::builder::{Builder, set};
use super::selection::Turn;
use crate::layout::{Reach, RegionId, is_defer, reach};
use crate::program::{Block, Expr, Local, Op};
use fsm_chart::chart::TransitionId;

#[derive(Default)]
pub struct Conflicts {
    /// The flags that the regions so far may have set.
    flags: Vec<Local>,
}

/// What choosing a transition leads to.
#[derive(PartialEq)]
struct Verdict {
    is_deferral: bool,
    /// The flags of which any one means that it has lost.
    beaten_by: Vec<Local>,
    /// The choices of outer regions that it displaces.
    displaces: Vec<(RegionId, Vec<TransitionId>)>,
}

impl Conflicts {
    pub fn declare<'c>(&self) -> Block<'c> {
        self.flags.iter().map(|&flag| Op::Var(flag, Expr::Bool(false))).collect()
    }

    /// Settles what a region has just chosen against the earlier choices.
    pub fn resolve<'c>(
        &self,
        b: &Builder<'c>,
        region: RegionId,
        members: &[TransitionId],
        by_region: &[Vec<TransitionId>],
        earlier: &[Turn],
    ) -> Block<'c> {
        let (chart, layout) = (b.chart, b.layout);
        let mut outer = Vec::new();
        for state in chart.lineage(layout.regions[region].top).skip(1) {
            let around = layout.regions.of(state);
            if !outer.contains(&around) && earlier.iter().any(|turn| turn.region == around) {
                outer.push(around);
            }
        }
        let verdict = |id: TransitionId| {
            let mut verdict = Verdict {
                is_deferral: is_defer(&chart[id].trigger),
                beaten_by: Vec::new(),
                displaces: Vec::new(),
            };
            for (reach, is_own) in reach_outwards(b, id) {
                verdict.beaten_by.push(Local::Exited(reach));
                verdict.beaten_by.extend(is_own.then_some(Local::Touched(reach)));
            }
            verdict.beaten_by.retain(|flag| self.flags.contains(flag));
            for &around in &outer {
                let mut rivals = by_region[around.0].clone();
                rivals.retain(|&it| {
                    chart.holds(chart[it].source, chart[id].source)
                        && layout.plan.conflict(chart, it, id)
                });
                verdict.displaces.extend((!rivals.is_empty()).then_some((around, rivals)));
            }
            verdict
        };
        let forget = |region| vec![set(Local::Chosen(region), Expr::Transition(None))];
        let mut arms = Vec::new();
        for (verdict, transitions) in grouped(members, &verdict) {
            let mut beaten: Vec<_> = verdict.beaten_by.into_iter().map(Expr::Local).collect();
            beaten.extend(verdict.is_deferral.then_some(Expr::Bool(true)));
            let mut displace = Vec::new();
            for (around, rivals) in verdict.displaces {
                displace
                    .push(Op::Choice(Local::Chosen(around).into(), vec![(rivals, forget(around))]));
            }
            arms.push((transitions, vec![Op::If(Expr::any(beaten), forget(region), displace)]));
        }
        vec![Op::Choice(Local::Chosen(region).into(), arms)]
    }

    /// Sets the flags for a region's choice, once no region inside it can displace that.
    pub fn publish<'c>(
        &mut self,
        b: &Builder<'c>,
        region: RegionId,
        members: &[TransitionId],
    ) -> Block<'c> {
        let flags_of = |id| {
            let flag =
                |(reach, is_own)| if is_own { Local::Exited(reach) } else { Local::Touched(reach) };
            reach_outwards(b, id).into_iter().map(flag).collect::<Vec<_>>()
        };
        let mut arms = Vec::new();
        for (flags, transitions) in grouped(members, &flags_of) {
            for &flag in &flags {
                self.flags.extend((!self.flags.contains(&flag)).then_some(flag));
            }
            arms.push((
                transitions,
                flags.into_iter().map(|it| set(it, Expr::Bool(true))).collect(),
            ));
        }
        vec![Op::Choice(Local::Chosen(region).into(), arms)]
    }
}

/// Each reach of a transition, marked as its own, and each larger one around those.
fn reach_outwards(b: &Builder<'_>, id: TransitionId) -> Vec<(Reach, bool)> {
    let (regions, mut all) = (&b.layout.regions, Vec::new());
    for own in reach(b.chart, b.layout.plan, regions, id) {
        all.push((own, true));
        let mut outer = own.outer(b.chart, regions);
        while let Some(reach) = outer.filter(|&reach| !all.contains(&(reach, false))) {
            all.push((reach, false));
            outer = reach.outer(b.chart, regions);
        }
    }
    all
}

/// Transitions by some key, in order of first occurrence.
pub fn grouped<Key: PartialEq>(
    members: &[TransitionId],
    key_of: &dyn Fn(TransitionId) -> Key,
) -> Vec<(Key, Vec<TransitionId>)> {
    let mut groups: Vec<(Key, Vec<TransitionId>)> = Vec::new();
    for &id in members {
        let key = key_of(id);
        match groups.iter_mut().find(|group| group.0 == key) {
            Some(group) => group.1.push(id),
            None => groups.push((key, vec![id])),
        }
    }
    groups
}
