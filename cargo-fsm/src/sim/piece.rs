//! The pieces of a machine's Rust that can end in an error, and the names by which they are made to.

use super::view;
use fsm_chart::Chart;
use fsm_chart::chart::{Choice, StateId, TransitionId, unraw};
use fsm_chart::code::Code;
use fsm_chart::interpret::{Block, Role};
use std::collections::HashMap;

/// A state's hooks of one kind count as one piece, and so does all the code of a choice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Piece {
    Enter(StateId),
    Exit(StateId),
    /// The hooks of this phase, or else of `update`.
    Frame(StateId, Option<usize>),
    Guard(TransitionId),
    Try(TransitionId),
    Choice(TransitionId),
    Do(TransitionId),
}

impl Piece {
    pub fn of(block: Block<'_>) -> Self {
        match block.role {
            Role::Enter => Self::Enter(block.state),
            Role::Exit => Self::Exit(block.state),
            Role::Frame(hook, _) => Self::Frame(block.state, hook.phase),
            Role::Try(transition) => Self::Try(transition),
            Role::Do(transition) => Self::Do(transition),
        }
    }

    /// The word that tells it from the other pieces of its state.
    pub fn word(self, chart: &Chart) -> String {
        match self {
            Self::Enter(_) => "enter",
            Self::Exit(_) => "exit",
            Self::Frame(_, phase) => return chart.hook_name(phase),
            Self::Guard(_) => "guard",
            Self::Try(_) => "try",
            Self::Choice(_) => "choice",
            Self::Do(_) => "do",
        }
        .to_owned()
    }

    /// The transition that it is part of, as text.
    pub fn place(self, chart: &Chart) -> Option<String> {
        match self {
            Self::Enter(_) | Self::Exit(_) | Self::Frame(..) => None,
            Self::Guard(id) | Self::Try(id) | Self::Choice(id) => Some(view::undecided(chart, id)),
            Self::Do(id) => Some(view::located(chart, id)),
        }
    }
}

/// Each piece that can fail, with a name such as `Online.enter`, or `Offline.try.2` for a state's second.
pub fn fallible(chart: &Chart) -> Vec<(Piece, String)> {
    let mut named = Vec::new();
    for state in chart.state_ids() {
        let mut pieces = pieces(chart, state);
        pieces.retain(|(_, code)| code.flow.may_fail);
        let mut counts = HashMap::new();
        for (piece, _) in pieces {
            if named.iter().any(|&(known, _)| known == piece) {
                continue;
            }
            let name = format!("{}.{}", unraw(&chart[state].name), piece.word(chart));
            let count = *counts.entry(name.clone()).and_modify(|it| *it += 1).or_insert(1);
            named.push((piece, if count == 1 { name } else { format!("{name}.{count}") }));
        }
    }
    named
}

fn pieces(chart: &Chart, id: StateId) -> Vec<(Piece, &Code)> {
    let state = &chart[id];
    let mut pieces = Vec::from_iter(state.enter.iter().map(|code| (Piece::Enter(id), code)));
    pieces.extend(state.exit.iter().map(|code| (Piece::Exit(id), code)));
    pieces.extend(state.frame_hooks.iter().map(|it| (Piece::Frame(id, it.phase), &it.block)));
    for head in chart.heads(id) {
        let (guard, work) = (&chart[head].guard, &chart[head].work);
        pieces.extend(guard.iter().map(|code| (Piece::Guard(head), code)));
        pieces.extend(work.statements.iter().map(|code| (Piece::Try(head), code)));
        let choice = work.choice.iter().flat_map(Choice::code);
        pieces.extend(choice.map(|code| (Piece::Choice(head), code)));
        for outcome in chart.outcomes(head) {
            pieces.extend(chart[outcome].block.iter().map(|code| (Piece::Do(outcome), code)));
        }
    }
    pieces
}
