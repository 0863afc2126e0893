//! The questions about a child that the simulator can answer, such as `swing.is_finished()`.

use super::cast::{Cast, MemberId, Seat};
use super::payload;
use fsm_chart::Chart;
use fsm_chart::chart::{StateId, TransitionId, unraw};
use syn::parse::ParseStream;
use syn::{BinOp, Expr, ExprBinary, ExprMethodCall, Pat, Token, parse_quote};

pub enum Query {
    IsFinished,
    IsIn(StateId),
    /// Whether `state()` is one of these.
    StateIsAmong(Vec<StateId>),
}

/// What the code of one transition can see of the machines.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub chart: &'a Chart,
    /// The name of its state's child, unless a variable hides that.
    child_name: Option<&'a proc_macro2::Ident>,
    /// That child's chart, unless it is a box.
    child: Option<&'a Chart>,
}

/// A state, as a value that patterns can be tried on.
pub fn state_value(chart: &Chart, state: StateId) -> Pat {
    let name = &chart[state].name;
    parse_quote!(State::#name)
}

impl<'a> Sight<'a> {
    pub fn new(cast: &Cast<'a>, member: MemberId, transition: TransitionId) -> Self {
        let chart = cast.chart(member);
        let (state, head) = (chart[transition].source, chart[transition].head);
        let is_hidden = |name: &proc_macro2::Ident| {
            let of_pattern = chart[head].trigger.facts().into_iter().flat_map(|it| &it.bindings);
            let of_work = chart.outcomes(head).flat_map(|it| &chart[it].bindings);
            of_pattern.chain(of_work).any(|it| unraw(&it.name) == unraw(name))
        };
        let child_name = chart[state].child().map(|it| &it.name).filter(|name| !is_hidden(name));
        let child = cast.child(Seat { member, state }).map(|child| cast.chart(child));
        Self { chart, child_name, child }
    }

    /// What a condition asks about the child, if it is nothing more than that.
    pub fn query(&self, condition: &Expr) -> Option<Query> {
        match condition {
            Expr::MethodCall(_) if self.call(condition, "is_finished").is_some() => {
                Some(Query::IsFinished)
            }
            Expr::MethodCall(_) => {
                self.state_named(self.call(condition, "is_in")?.args.first()?).map(Query::IsIn)
            }
            Expr::Binary(ExprBinary {
                left,
                op: op @ (BinOp::Eq(_) | BinOp::Ne(_)),
                right,
                ..
            }) => {
                let (call, name) = if self.is_state(left) { (left, right) } else { (right, left) };
                let named = self.state_named(name).filter(|_| self.is_state(call))?;
                let fits = |&state: &StateId| (state == named) == matches!(op, BinOp::Eq(_));
                Some(Query::StateIsAmong(self.child?.state_ids().filter(fits).collect()))
            }
            Expr::Let(binding) => self.state_fits(&binding.expr, &binding.pat),
            Expr::Macro(call) if call.mac.path.is_ident("matches") => {
                let parts = call.mac.parse_body_with(|input: ParseStream<'_>| {
                    let (value, _) = (input.parse::<Expr>()?, input.parse::<Token![,]>()?);
                    Ok((value, Pat::parse_multi_with_leading_vert(input)?))
                });
                parts.ok().and_then(|(value, pattern)| self.state_fits(&value, &pattern))
            }
            _ => None,
        }
    }

    /// Whether an expression is the `state()` of a child that is no box.
    pub fn is_state(&self, expression: &Expr) -> bool {
        self.child.is_some() && self.call(expression, "state").is_some()
    }

    fn call<'e>(&self, expression: &'e Expr, method: &str) -> Option<&'e ExprMethodCall> {
        let Expr::MethodCall(call) = expression else { return None };
        let Expr::Path(receiver) = &*call.receiver else { return None };
        let is_child = unraw(receiver.path.get_ident()?) == unraw(self.child_name?);
        (is_child && call.method == method).then_some(call)
    }

    fn state_named(&self, expression: &Expr) -> Option<StateId> {
        let Expr::Path(name) = expression else { return None };
        self.child?.state_named(&unraw(&name.path.segments.last()?.ident))
    }

    fn state_fits(&self, value: &Expr, pattern: &Pat) -> Option<Query> {
        let child = self.child.filter(|_| self.is_state(value))?;
        let mut fitting = Vec::new();
        for state in child.state_ids().filter(|&it| child[it].is_leaf()) {
            if payload::compare(pattern, Some(&state_value(child, state)))? {
                fitting.push(state);
            }
        }
        Some(Query::StateIsAmong(fitting))
    }
}
