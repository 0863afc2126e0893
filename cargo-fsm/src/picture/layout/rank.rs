//! The ways to share a node's children out among rows.

use super::tree::{Ranking, Tree};
use crate::picture::figure::{Kind, NodeId};
use std::rc::Rc;

/// An arrow within a row has to turn back, which is about as bad as passing this many rows.
const TURN_COST: f64 = 2.5;
const IMPROVEMENTS: usize = 4;

#[derive(Default)]
pub struct Rankings {
    /// Arrows point down unless they close a cycle. Regions, which have no flow, may fill any rows.
    pub plain: Vec<Rc<Ranking>>,
    /// Each has fewer rows than the one before, filled about evenly.
    pub wound: Vec<Rc<Ranking>>,
}

pub fn rankings(tree: &Tree, node: NodeId) -> Rankings {
    let siblings = Siblings::new(tree, node);
    let (plain, wound) = match &siblings.states[..] {
        [] => return Rankings::default(),
        states if states.iter().any(|&it| siblings.is_region(it)) => (siblings.shelves(), vec![]),
        _ => siblings.flows(),
    };
    let [plain, wound] = [plain, wound].map(|mut all| {
        all.iter_mut().for_each(|ranks| siblings.close_gaps(ranks));
        all.dedup();
        all.iter().map(|ranks| Rc::new(siblings.ranking(ranks))).collect()
    });
    Rankings { plain, wound }
}

/// The children of one node, by their places.
struct Siblings<'a> {
    tree: &'a Tree<'a>,
    children: &'a [NodeId],
    successors: Vec<Vec<usize>>,
    dots: Vec<usize>,
    /// All but the dots.
    states: Vec<usize>,
}

impl<'a> Siblings<'a> {
    fn new(tree: &'a Tree, node: NodeId) -> Self {
        let children = &tree.branches[node].children;
        let mut successors = vec![Vec::new(); children.len()];
        for way in tree.branches[node].ways.iter().map(|&way| &tree.ways[way]) {
            if let ([tail, ..], [head, ..]) = (&way.tail[..], &way.head[..])
                && tail != head
            {
                successors[tree.branches[*tail].place].push(tree.branches[*head].place);
            }
        }
        let is_dot = |&place: &usize| tree.figure.nodes[children[place]].kind == Kind::Dot;
        let (dots, states) = (0..children.len()).partition(is_dot);
        Self { tree, children, successors, dots, states }
    }

    fn is_region(&self, place: usize) -> bool {
        self.tree.figure.is_region(self.children[place])
    }

    fn initial(&self) -> impl Iterator<Item = usize> {
        self.dots.iter().flat_map(|&dot| &self.successors[dot]).copied()
    }

    /// The plain ranks, and the wound ones.
    fn flows(&self) -> (Vec<Vec<usize>>, Vec<Vec<usize>>) {
        let roots = self.initial().chain(self.states.iter().copied());
        let order = reverse_postorder(&self.successors, roots);
        let free = downhill(&self.successors, &order);
        let mut neighbours = vec![Vec::new(); self.children.len()];
        for &tail in &order {
            for &head in &self.successors[tail] {
                neighbours[tail].push(head);
                neighbours[head].push(tail);
            }
        }
        let most = order.len().min(1 + 3 * order.len().isqrt());
        let counts = std::iter::successors(Some(most), |rows| rows.checked_sub(1 + rows / 6));
        let counts = counts.take_while(|&rows| rows >= 2);
        let initial = self.initial().next();
        let wound = counts.map(|rows| wind(&free, &order, &neighbours, initial, rows)).collect();
        (vec![free], wound)
    }

    /// Regions fill rows in written order, below whatever else their parent holds.
    fn shelves(&self) -> Vec<Vec<usize>> {
        let regions: Vec<_> = self.states.iter().filter(|&&it| self.is_region(it)).collect();
        let weights: Vec<_> = regions.iter().map(|&&it| self.weight(self.children[it])).collect();
        let total: usize = weights.iter().sum();
        let limits = std::iter::successors(Some(total), |&it| (it > 1).then_some(it * 4 / 5));
        let fill = |limit| {
            let mut ranks = vec![0; self.children.len()];
            let (mut row, mut filled) = (1, 0);
            for (&&region, weight) in regions.iter().zip(&weights) {
                if filled + weight > limit {
                    (row, filled) = (row + 1, 0);
                }
                (ranks[region], filled) = (row, filled + weight);
            }
            ranks
        };
        limits.map(fill).collect()
    }

    fn weight(&self, node: NodeId) -> usize {
        1 + self.tree.branches[node].children.iter().map(|&it| self.weight(it)).sum::<usize>()
    }

    fn close_gaps(&self, ranks: &mut [usize]) {
        let mut used: Vec<_> = self.states.iter().map(|&state| ranks[state]).collect();
        used.sort_unstable();
        used.dedup();
        ranks.iter_mut().for_each(|rank| *rank = used.partition_point(|it| it < rank));
    }

    fn ranking(&self, ranks: &[usize]) -> Ranking {
        let mut layers: Vec<_> = ranks.iter().map(|rank| 2 * rank + 1).collect();
        for &dot in &self.dots {
            layers[dot] = 2 * self.successors[dot].iter().map(|&it| ranks[it]).min().unwrap_or(0);
        }
        Ranking(layers)
    }
}

/// Ranks nodes so that of two neighbours the earlier in `order` is the higher.
fn downhill(successors: &[Vec<usize>], order: &[usize]) -> Vec<usize> {
    let mut place = vec![0; successors.len()];
    order.iter().enumerate().for_each(|(at, &node)| place[node] = at);

    let mut below = vec![Vec::new(); successors.len()];
    let mut above_count = vec![0; successors.len()];
    for &tail in order {
        for &head in &successors[tail] {
            let (upper, lower) =
                if place[tail] < place[head] { (tail, head) } else { (head, tail) };
            below[upper].push(lower);
            above_count[lower] += 1;
        }
    }

    let mut ranks = vec![0; successors.len()];
    for &node in order {
        for &lower in &below[node] {
            ranks[lower] = ranks[lower].max(ranks[node] + 1);
        }
    }
    // A node with more arrows below it than above shortens them by sinking.
    for &node in order.iter().rev().filter(|&&node| below[node].len() > above_count[node]) {
        ranks[node] = below[node].iter().map(|&lower| ranks[lower] - 1).min().unwrap_or(0);
    }
    ranks
}

/// Winds the ranks down and up through `rows` rows, and then moves each node to the row that has
/// room and is nearest to its neighbours.
fn wind(
    free: &[usize],
    order: &[usize],
    neighbours: &[Vec<usize>],
    initial: Option<usize>,
    rows: usize,
) -> Vec<usize> {
    let period = 2 * (rows - 1);
    let mut ranks: Vec<_> = free.iter().map(|it| (it % period).min(period - it % period)).collect();
    // The first and last rows of a wound chain are half empty.
    let room = order.len().div_ceil(rows - 1) + usize::from(order.len() > 4 * rows);
    let mut filled = vec![0; rows];
    order.iter().for_each(|&node| filled[ranks[node]] += 1);
    for &node in std::iter::repeat_n(order, IMPROVEMENTS).flatten() {
        filled[ranks[node]] -= 1;
        let cost = |row: usize| {
            let lengths = neighbours[node].iter().map(|&other| row.abs_diff(ranks[other]));
            let arrows: f64 = lengths.map(|it| if it == 0 { TURN_COST } else { it as f64 }).sum();
            // Readers look for the initial state at the top.
            let depth = if initial == Some(node) { 2 * row } else { 0 };
            // Of equally good rows it keeps the one that it has.
            arrows + depth as f64 + row.abs_diff(ranks[node]) as f64 / 100.
        };
        let open = (0..rows).filter(|&row| filled[row] < room).map(|row| (cost(row), row));
        ranks[node] = open.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(ranks[node], |it| it.1);
        filled[ranks[node]] += 1;
    }
    ranks
}

/// With a stack of its own, as a chain may be thousands of states long.
fn reverse_postorder(successors: &[Vec<usize>], roots: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut seen = vec![false; successors.len()];
    let mut order = Vec::new();
    for root in roots {
        if std::mem::replace(&mut seen[root], true) {
            continue;
        }
        let mut path = vec![(root, successors[root].iter())];
        while let Some((node, unvisited)) = path.last_mut() {
            if let Some(&next) = unvisited.find(|&&next| !seen[next]) {
                seen[next] = true;
                path.push((next, successors[next].iter()));
            } else {
                order.push(*node);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}
