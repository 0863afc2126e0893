//! Passes that make a program smaller, faster or plainer, and keep what it does.

mod access;
mod borrow;
mod fold;
mod hints;
mod locals;
mod merge;
mod narrow;
mod niche;
mod poison;
mod prune;
mod size;
mod sparse;
mod splice;
mod split;
mod start;
mod stores;
mod table;
#[cfg(test)]
mod tests;

use crate::layout::Layout;
use crate::program::Program;

type Pass = for<'c> fn(&Layout<'c>, &mut Program<'c>);

/// In the order in which they run.
const PASSES: [(&str, Pass); 17] = [
    ("locals", locals::run),
    ("prune", prune::run),
    ("merge", merge::run),
    ("stores", stores::run),
    ("splice", splice::run),
    ("start", start::run),
    ("poison", poison::run),
    ("table", table::run),
    ("prune again", prune::run),
    ("fold", fold::run),
    ("split", split::run),
    ("sparse", sparse::run),
    ("niche", niche::run),
    ("borrow", borrow::run),
    ("access", access::run),
    ("narrow", narrow::run),
    ("hints", hints::run),
];

pub fn simplify<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    for (_, pass) in PASSES {
        pass(layout, program);
    }
}
