//! A rough measure of code, in operations.

use crate::layout::Layout;
use crate::program::{Holding, Node, Op, each_node};

/// Past this size a function takes LLVM longer than its parts would.
pub const LARGEST: usize = 2_000;
/// About as many of the user's tokens make one operation.
const TOKENS: usize = 4;

/// That of some statements, without the functions that they call.
pub fn of(layout: &Layout<'_>, ops: &mut [Op<'_>]) -> usize {
    let (cells, mut size) = (&layout.cells, 0);
    each_node(ops, &mut |node| {
        size += match node {
            Node::Site(site) => {
                let innermost = site.fields.iter().rfind(|it| it.holding == Holding::Cell);
                site.code.size() / TOKENS
                    + innermost.map_or(0, |it| cells[cells.of(it.field.0)].depth)
            }
            Node::Op(Op::Store(store)) if !store.is_borrowed => 1 + cells[store.cell].depth,
            Node::Op(_) => 1,
            Node::Expr(_) => 0,
        }
    });
    size
}
