//! `update_all` and its twins do to each agent what its own call would.

use crate::case::{Trial, for_each_chart};
use crate::context::Cx;
use crate::generated::{Crowd, FirstError};
use crate::opening::Opening;
use crate::script::{Call, Failure, Row, Script, Subject};

/// The calls that each agent gets by itself, to spread the crowd over its states.
const ALONE: usize = 6;
/// The calls that all then get together.
const TOGETHER: usize = 14;

/// A slice of machines of one type.
pub trait Agents {
    fn agent(&mut self, at: usize) -> &mut dyn Subject;
    fn frame(&mut self, call: Call, contexts: &mut [Cx]) -> FirstError;
}

impl<M: Crowd> Agents for Vec<M> {
    fn agent(&mut self, at: usize) -> &mut dyn Subject {
        &mut self[at]
    }

    fn frame(&mut self, call: Call, contexts: &mut [Cx]) -> FirstError {
        M::frame(self, call, contexts)
    }
}

pub fn start<M: Crowd>(openings: &[&Opening], contexts: &mut [Cx]) -> Box<dyn Agents> {
    let begin = |(opening, cx): (&&Opening, _)| M::begin(opening, cx).expect("it started alone");
    Box::new(Vec::from_iter(openings.iter().zip(contexts).map(begin)))
}

/// What one agent is to go through, and what came of that outside a crowd.
struct Role {
    script: Script,
    rows: Vec<Row>,
}

fn is_frame(call: Call) -> bool {
    matches!(call, Call::Update(_) | Call::Phase(..))
}

/// Scripts that end alike. Those with a fault in a frame are left out, since that ends a crowd's.
fn roles(trial: &Trial) -> (Vec<Role>, Vec<Call>) {
    let scripts: Vec<_> = trial.scripts(10).filter(|script| !script.calls.is_empty()).collect();
    let together = scripts.first().map_or(Vec::new(), |it| it.calls[ALONE..][..TOGETHER].to_vec());
    let roles = scripts.into_iter().map(|mut script| {
        script.calls.splice(ALONE.., together.iter().copied());
        Role { rows: trial.generated(&script), script }
    });
    let never_faults = |role: &Role| {
        let mut shared = together.iter().zip(&role.rows[1 + ALONE..]);
        shared.all(|(&call, row)| !is_frame(call) || !matches!(row.verdict, Err(Failure::Fault(_))))
    };
    (roles.filter(never_faults).collect(), together)
}

fn assert_crowd_plays(trial: &Trial, cast: &[&Role], together: &[Call]) {
    let mut contexts: Vec<_> = cast.iter().map(|role| Cx::new(role.script.seed)).collect();
    contexts.iter_mut().for_each(|cx| cx.counts_tokens = false);
    let openings = Vec::from_iter(cast.iter().map(|role| &role.script.opening));
    let mut agents =
        trial.case.start_crowd.expect("the chart has `crowd`")(&openings, &mut contexts);
    for (at, cx) in contexts.iter_mut().enumerate() {
        for (&call, row) in cast[at].script.calls[..ALONE].iter().zip(&cast[at].rows[1..]) {
            assert_eq!(agents.agent(at).call(call, cx), row.verdict);
        }
        cx.log.clear();
    }
    for (turn, &call) in together.iter().enumerate() {
        if is_frame(call) {
            let verdicts = cast.iter().map(|role| role.rows[1 + ALONE + turn].verdict);
            let first = verdicts.enumerate().find_map(|(at, verdict)| Some((at, verdict.err()?)));
            assert_eq!(agents.frame(call, &mut contexts), first, "turn {turn}");
        }
        for (at, cx) in contexts.iter_mut().enumerate() {
            let (agent, row) = (agents.agent(at), &cast[at].rows[1 + ALONE + turn]);
            if !is_frame(call) {
                assert_eq!(agent.call(call, cx), row.verdict);
            }
            let found = (&std::mem::take(&mut cx.log), &agent.view());
            let (size, script) = (cast.len(), &cast[at].script);
            assert_eq!(
                found,
                (&row.log, &row.view),
                "agent {at} of {size}, turn {turn}, {script:?}"
            );
        }
    }
}

#[test]
fn a_frame_for_a_crowd_equals_a_frame_for_each_agent() {
    for_each_chart(
        |trial| trial.case.start_crowd.is_some() && !roles(trial).0.is_empty(),
        |trial| {
            let (roles, together) = roles(trial);
            let mut dice = fastrand::Rng::with_seed(0);
            // Agents go in blocks of 64, and a block that seems to be in one state goes another way.
            for (size, strays) in
                [(0, 0), (1, 0), (63, 100), (64, 0), (65, 100), (128, 5), (195, 50)]
            {
                let role = |_| {
                    let is_stray = dice.u8(..100) < strays;
                    &roles[if is_stray { dice.u8(..roles.len() as u8).into() } else { 0 }]
                };
                assert_crowd_plays(trial, &Vec::from_iter((0..size).map(role)), &together);
            }
        },
    );
}
