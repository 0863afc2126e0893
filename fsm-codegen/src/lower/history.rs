//! Recording a history, and entering what it has recorded.

use super::builder::{Builder, Lowered, when};
use super::line::{Line, Origin, Pass};
use super::tree::Tree;
use crate::layout::{Exits, is_tip, known_tip};
use crate::program::{Block, Expr, Job, Local, Op, Returns, Route};
use fsm_chart::chart::{HistoryId, Kind, StateId, TransitionId};
use fsm_chart::plan::{Cut, Fill};

/// Records a state's own histories, but for one that keeps data. The body is never exited.
pub fn remember<'c>(b: &Builder<'c>, state: StateId) -> Block<'c> {
    b.chart[state]
        .histories
        .iter()
        .filter(|&&it| state != StateId::ROOT && !b.chart[it].keeps)
        .map(|&it| Op::Remember(it))
        .collect()
}

/// Records all that a cut exits, in a machine whose exits do not. Tips outlast the fields that are moved.
pub fn remember_cut<'c>(b: &mut Builder<'c>, id: TransitionId, cut: &'c Cut) -> Block<'c> {
    let Exits { inside, line } = Exits::new(b.chart, cut, b.chart[id].source);
    let mut block: Block<'c> = line.into_iter().flat_map(|state| remember(b, state)).collect();
    if b.chart.histories.iter().any(|it| it.parent != inside && b.chart.holds(inside, it.parent)) {
        block.push(b.run(Job::RememberInside(inside)));
    }
    block
}

pub fn remember_inside<'c>(b: &mut Builder<'c>, outer: StateId) -> Block<'c> {
    let mut block = Vec::new();
    for state in b.chart.subtree(outer).skip(1).filter(|&it| !b.chart[it].histories.is_empty()) {
        block.push(when(b.is_active(state), remember(b, state)));
    }
    block
}

/// The value of a tip, which a history may decide.
pub fn tip<'c>(b: &mut Builder<'c>, tip: Result<StateId, HistoryId>) -> Expr<'c> {
    match tip {
        Ok(tip) => Expr::TipValue(tip, None),
        Err(history) => match b.layout.regions.tips_under(b.chart, b.chart[history].parent) {
            [only] => Expr::TipValue(*only, None),
            _ => b.call(Job::Recall(history), Vec::new()),
        },
    }
}

fn if_recorded<'c>(
    b: &Builder<'c>,
    id: HistoryId,
    then: Block<'c>,
    otherwise: Block<'c>,
) -> Block<'c> {
    let tip = Local::Tip(b.layout.regions.of(b.chart[id].parent));
    vec![Op::IfSome(tip, Expr::Memory(id, None), then, otherwise)]
}

/// Even a shallow history stores a tip, and looks for the child that holds it.
pub fn recall<'c>(b: &mut Builder<'c>, id: HistoryId) -> Lowered<'c> {
    let (chart, plan, history) = (b.chart, b.layout.plan, &b.chart[id]);
    let stored = Local::Tip(b.layout.regions.of(history.parent));
    let mut restarted = chart[history.parent].children.clone();
    restarted.retain(|&child| !history.deep && !is_tip(chart, child));
    let tree = Tree { memory: Some(id), ..Tree::of(&restarted) };
    let mut recorded = tree.inside(b, history.parent, &mut |b, child, _| {
        vec![Op::Return(tip(b, known_tip(chart, plan, child, &Fill::Initial)))]
    });
    recorded.push(Op::Return(stored.into()));
    let unrecorded = tip(b, known_tip(chart, plan, history.parent, plan.unrecorded(id)));
    let body = if_recorded(b, id, recorded, vec![Op::Return(unrecorded)]);
    Lowered::new(Vec::new(), Returns::Like(stored), body)
}

pub fn through<'c>(b: &mut Builder<'c>, id: HistoryId, pass: &Pass) -> Block<'c> {
    let (layout, history) = (b.layout, &b.chart[id]);
    let (parent, children) = (history.parent, &b.chart[history.parent].children);
    let origin = if history.keeps { Origin::Kept } else { Origin::Memory };
    let mut recorded = if history.deep {
        let inside: Vec<_> = b.chart.subtree(parent).skip(1).collect();
        let tree = Tree { memory: Some(id), ..Tree::of(&inside) };
        tree.inside(b, parent, &mut |b, state, mut inner| {
            let mut block = (pass.remembered)(b, id, state);
            block.append(&mut inner);
            block
        })
    } else if b.chart[parent].kind == Kind::Parallel {
        let fill = Fill::Children(children.iter().map(|&region| (region, Fill::Initial)).collect());
        (pass.line)(b, &Line::rest(layout, parent, false, &fill, origin))
    } else {
        let tree = Tree { memory: Some(id), ..Tree::of(children) };
        tree.inside(b, parent, &mut |b, child, _| {
            (pass.line)(b, &Line::rest(layout, child, true, &Fill::Initial, origin))
        })
    };
    recorded.extend((history.keeps && pass.is_last).then(|| b.run(Job::Forget(id))));
    let line = Line::rest(
        layout,
        parent,
        false,
        layout.plan.unrecorded(id),
        Origin::Route(Route::Default(id)),
    );
    let unrecorded = (pass.line)(b, &line);
    if_recorded(b, id, recorded, unrecorded)
}
