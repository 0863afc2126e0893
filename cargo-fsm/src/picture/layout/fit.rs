//! The direction and the rows of each frame, chosen together so that the whole fits a screen.
//!
//! From the inside out, each frame gets the sizes that it could have, from narrow to flat. They are
//! estimates, which need no order or position for anything.

use super::frame::{MARGIN, with_ports};
use super::geometry::{Direction, Size};
use super::graph::LONGEST_ARROW;
use super::place::{CHILD_SPACING, LINE_SPACING};
use super::rank::{Rankings, rankings};
use super::score::{SCREEN, share_of_screen};
use super::tracks::{LEAST_GAP, TRACK_SPACING};
use super::tree::{Ranking, Tree};
use crate::picture::figure::{NodeId, ROOT};
use std::collections::BTreeSet;
use std::rc::Rc;

/// How much larger a frame counts for flowing sideways, and for winding, which is harder to read.
const SIDEWAYS: f64 = 1.01;
const WOUND: f64 = 1.1;
/// A wider size is kept only if it is this much lower.
const WORTHWHILE: f64 = 0.98;
/// The share of the lines between two layers that need a track of their own.
const TRACKS_PER_LINE: f64 = 0.25;

#[derive(Clone, Default, PartialEq)]
pub struct Style {
    pub direction: Direction,
    pub ranking: Rc<Ranking>,
}

/// A size, and the styles that lead to it.
#[derive(Clone, Default)]
struct Fit {
    size: Size,
    picks: Option<Rc<Picks>>,
}

struct Picks {
    own: Option<(NodeId, Style)>,
    parts: [Option<Rc<Picks>>; 2],
}

pub struct Search<'a> {
    tree: &'a Tree<'a>,
    rankings: Vec<Rankings>,
    ends: Vec<usize>,
}

/// For each node, how many arrows end at it or cross its border.
fn ends(tree: &Tree) -> Vec<usize> {
    let mut ends = vec![BTreeSet::new(); tree.branches.len()];
    for (at, way) in tree.ways.iter().enumerate() {
        let line = way.kin.unwrap_or(at);
        for (end, chain) in [&way.tail, &way.head].into_iter().enumerate() {
            chain.iter().for_each(|&node| ends[node].extend([(line, end)]));
        }
    }
    ends.iter().map(BTreeSet::len).collect()
}

impl<'a> Search<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let rankings = (0..tree.branches.len()).map(|node| rankings(tree, node)).collect();
        Self { tree, rankings, ends: ends(tree) }
    }

    /// How many steps there are to the tightest winding.
    pub fn windings(&self) -> usize {
        self.rankings.iter().map(|it| it.wound.len()).max().unwrap_or(0)
    }

    /// A style for each node, with one of these directions, and wound by no more steps than this.
    pub fn styles(&self, directions: &[Direction], windings: usize) -> Vec<Style> {
        let best = self.best(directions, windings);
        let mut styles = vec![Style::default(); self.rankings.len()];
        let mut unread = Vec::from_iter(best.picks.as_deref());
        while let Some(Picks { own, parts }) = unread.pop() {
            if let Some((node, style)) = own {
                styles[*node] = style.clone();
            }
            unread.extend(parts.iter().filter_map(Option::as_deref));
        }
        styles
    }

    fn best(&self, directions: &[Direction], windings: usize) -> Fit {
        let mut fits = vec![Vec::new(); self.rankings.len()];
        // Children follow their parents, so this goes from the inside out.
        for node in (0..fits.len()).rev() {
            let mut all = Vec::new();
            let Rankings { plain, wound } = &self.rankings[node];
            for (at, ranking) in plain.iter().chain(wound.iter().take(windings)).enumerate() {
                for &direction in
                    directions.iter().filter(|&&it| self.reads_well(node, ranking, it))
                {
                    let style = Style { direction, ranking: Rc::clone(ranking) };
                    let handicap = if at < plain.len() { 1. } else { WOUND }
                        * if direction == directions[0] { 1. } else { SIDEWAYS };
                    let contents = self.contents(node, &style, &fits);
                    all.extend(contents.map(|it| self.framed(node, &style, it, handicap)));
                }
            }
            if all.is_empty() {
                all.push(Fit { size: self.tree.title(node), picks: None });
            }
            fits[node] = undominated(all, |fit| fit.size);
        }
        // Of two that fit about as well, the one with less paper is better.
        let score = |&Fit { size, .. }: &Fit| {
            let area = size.width * size.height / (SCREEN.width * SCREEN.height);
            share_of_screen(size) + area.sqrt() / 4.
        };
        fits[ROOT].iter().min_by(|a, b| score(a).total_cmp(&score(b))).cloned().unwrap_or_default()
    }

    /// Regions are read row by row, so they may not fill one column after another.
    fn reads_well(&self, node: NodeId, ranking: &Ranking, direction: Direction) -> bool {
        let children = self.tree.branches[node].children.iter().zip(&ranking.0);
        let regions = children.filter(|&(&child, _)| self.tree.figure.is_region(child));
        let layers: Vec<_> = regions.map(|(_, layer)| layer).collect();
        direction == Direction::Down
            || layers.first() == layers.last()
            || layers.is_sorted_by(|a, b| a < b)
    }

    fn framed(&self, node: NodeId, style: &Style, contents: Fit, handicap: f64) -> Fit {
        let Size { width, height } = contents.size;
        let crossing = self.ends[node] as f64 * LINE_SPACING / 3.;
        let inner = Size { width: width * handicap + crossing, height: height * handicap };
        let inner = inner.turned(style.direction).grown(2. * MARGIN, MARGIN);
        let picks = Picks { own: Some((node, style.clone())), parts: [contents.picks, None] };
        Fit { size: self.tree.title(node).above(inner), picks: Some(Rc::new(picks)) }
    }

    /// The sizes of what a frame holds, as if it flowed down.
    fn contents(
        &self,
        node: NodeId,
        style: &Style,
        fits: &[Vec<Fit>],
    ) -> impl Iterator<Item = Fit> + use<> {
        let (mut rows, gaps) = self.arrows(node, style);
        for (&child, &layer) in self.tree.branches[node].children.iter().zip(&style.ranking.0) {
            let room = |size: Size| {
                let size = size.turned(style.direction);
                with_ports(size, self.ends[child].div_ceil(2)).grown(CHILD_SPACING, 0.)
            };
            rows[layer] = combine(&rows[layer], &fits[child], |row, it| row.beside(room(it)));
        }
        let start = vec![Fit { size: Size { width: 0., height: gaps }, picks: None }];
        let all = rows.iter().fold(start, |above, row| combine(&above, row, Size::above));
        all.into_iter().map(|fit| Fit { size: fit.size.grown(-CHILD_SPACING, 0.), ..fit })
    }

    /// The room that labels and lines take in each layer, and the height of all the gaps.
    fn arrows(&self, node: NodeId, Style { direction, ranking }: &Style) -> (Vec<Vec<Fit>>, f64) {
        let (tree, layers) = (self.tree, ranking.layers());
        let mut rows = vec![Size::default(); layers];
        let mut seen = BTreeSet::new();
        let mut links = 0;
        for &way in &tree.branches[node].ways {
            let Some(course) = tree.course(&tree.ways[way], ranking, layers) else { continue };
            let label = tree.label_layer(way, course);
            let passed = course.passed();
            let is_drawn = passed.len() <= LONGEST_ARROW;
            for layer in passed.filter(|&it| is_drawn || Some(it) == label) {
                if seen.insert((tree.net(way, course), layer)) {
                    let size = (label == Some(layer)).then(|| tree.ways[way].caption.label_size());
                    let size = size.unwrap_or_default().turned(*direction);
                    rows[layer] = rows[layer].beside(size.grown(LINE_SPACING, 0.));
                    links += if layer % 2 == 0 { 2 } else { 0 };
                }
            }
        }
        let tracks = links as f64 * TRACKS_PER_LINE * TRACK_SPACING;
        let gaps = (layers - 2) as f64 * LEAST_GAP + tracks;
        (rows.into_iter().map(|size| vec![Fit { size, picks: None }]).collect(), gaps)
    }
}

/// The best of the ways to take one of each.
fn combine(first: &[Fit], second: &[Fit], join: impl Fn(Size, Size) -> Size) -> Vec<Fit> {
    let pairs = first.iter().flat_map(|a| second.iter().map(move |b| (a, b)));
    let pairs = pairs.map(|(a, b)| (join(a.size, b.size), [&a.picks, &b.picks]));
    let fit = |(size, parts): (Size, [&Option<Rc<Picks>>; 2])| {
        let picks = match parts {
            [only, None] | [None, only] => only.clone(),
            _ => Some(Rc::new(Picks { own: None, parts: parts.map(Clone::clone) })),
        };
        Fit { size, picks }
    };
    undominated(pairs.collect(), |pair| pair.0).into_iter().map(fit).collect()
}

/// Those than which no other is both narrower and lower.
fn undominated<T>(mut all: Vec<T>, size: impl Fn(&T) -> Size) -> Vec<T> {
    all.sort_by(|a, b| {
        let (a, b) = (size(a), size(b));
        a.width.total_cmp(&b.width).then(a.height.total_cmp(&b.height))
    });
    let mut lowest = f64::INFINITY;
    all.retain(|it| {
        let is_lower = size(it).height < lowest * WORTHWHILE;
        lowest = if is_lower { size(it).height } else { lowest };
        is_lower
    });
    all
}
