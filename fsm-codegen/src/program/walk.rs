//! Visits the parts of a function.

use super::{Block, Expr, Op, Site, Subject};

pub enum Node<'a, 'c> {
    Op(&'a mut Op<'c>),
    Expr(&'a mut Expr<'c>),
    Site(&'a mut Site<'c>),
}

type Visitor<'v, 'c> = &'v mut dyn FnMut(Node<'_, 'c>);

/// Visits every statement, value and piece of user code, outer before inner.
pub fn each_node<'c>(block: &mut [Op<'c>], visit: Visitor<'_, 'c>) {
    for op in block {
        visit(Node::Op(op));
        op.each_value(visit);
        op.each_block(&mut |inner| each_node(inner, visit));
    }
}

/// Visits every block, inner before outer.
pub fn each_block<'c>(block: &mut Block<'c>, visit: &mut dyn FnMut(&mut Block<'c>)) {
    for op in block.iter_mut() {
        op.each_block(&mut |inner| each_block(inner, visit));
    }
    visit(block);
}

impl<'c> Op<'c> {
    /// Visits the blocks directly inside it.
    pub fn each_block(&mut self, visit: &mut dyn FnMut(&mut Block<'c>)) {
        match self {
            Self::If(_, then, otherwise)
            | Self::IfSome(_, _, then, otherwise)
            | Self::IfGiven(_, then, otherwise) => {
                visit(then);
                visit(otherwise);
            }
            Self::Switch(switch) => {
                for arm in &mut switch.arms {
                    visit(&mut arm.body);
                }
                visit(&mut switch.otherwise);
            }
            Self::Match(it) => {
                for arm in &mut it.arms {
                    visit(&mut arm.body);
                }
                if let Some(otherwise) = &mut it.otherwise {
                    visit(otherwise);
                }
            }
            Self::Choice(_, arms) => {
                for (_, body) in arms {
                    visit(body);
                }
            }
            Self::Pick(pick) => {
                for arm in &mut pick.arms {
                    visit(&mut arm.body);
                }
            }
            Self::Scope(body) | Self::Labeled(_, body) | Self::Loop(body) | Self::Race(body) => {
                visit(body)
            }
            _ => {}
        }
    }

    /// Visits the values and the user code that it has outside its blocks.
    pub fn each_value(&mut self, visit: Visitor<'_, 'c>) {
        match self {
            Self::Let(_, value)
            | Self::Var(_, value)
            | Self::Unpack(_, value)
            | Self::Do(value)
            | Self::If(value, ..)
            | Self::IfSome(_, value, ..)
            | Self::Choice(value, _)
            | Self::Restore(_, value)
            | Self::Bind(_, value)
            | Self::Fail(value)
            | Self::Return(value) => value.each(visit),
            Self::Set(place, value) => {
                // A local that is only assigned to is not read.
                if !matches!(place, Expr::Local(_)) {
                    place.each(visit);
                }
                value.each(visit);
            }
            Self::Switch(switch) => match &mut switch.subject {
                Subject::Tip(_, value) | Subject::State(value) => value.each(visit),
                Subject::Cell(_) => {}
            },
            Self::Match(it) => {
                for arm in &mut it.arms {
                    if let Some(guard) = &mut arm.guard {
                        guard.each(visit);
                    }
                }
            }
            Self::Run(site) | Self::Try(site) | Self::Notify(site) => visit(Node::Site(site)),
            Self::Pick(pick) => {
                visit(Node::Site(&mut pick.subject));
                for guard in pick.arms.iter_mut().filter_map(|arm| arm.guard.as_mut()) {
                    visit(Node::Site(guard));
                }
            }
            Self::Rebind(rebind) => rebind.guard.iter_mut().for_each(|guard| guard.each(visit)),
            Self::Take(take) => take.leaves.iter_mut().for_each(|value| value.each(visit)),
            Self::Store(store) => store.value.each(visit),
            _ => {}
        }
    }
}

impl<'c> Expr<'c> {
    pub fn each(&mut self, visit: Visitor<'_, 'c>) {
        visit(Node::Expr(self));
        let parts = match self {
            Self::Tuple(parts)
            | Self::All(parts)
            | Self::Any(parts)
            | Self::Call(_, parts)
            | Self::Runtime(_, parts)
            | Self::Request(_, parts)
            | Self::Child(.., parts)
            | Self::Clock(_, _, parts) => parts.as_mut_slice(),
            Self::Reported(parts) => parts.as_mut_slice(),
            Self::Some(part)
            | Self::Not(part)
            | Self::Holding(part, _)
            | Self::Poisoned(_, part)
            | Self::At(_, part) => {
                return part.each(visit);
            }
            Self::Variant(variant) => {
                if let Some(inner) = &mut variant.inner {
                    inner.each(visit);
                }
                variant.fields.as_mut_slice()
            }
            Self::Code(site) => return visit(Node::Site(site)),
            _ => return,
        };
        for part in parts {
            part.each(visit);
        }
    }
}
