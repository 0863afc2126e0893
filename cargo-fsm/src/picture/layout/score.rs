//! Which of two drawings of one figure is the better.

use super::geometry::Size;
use super::{Drawing, Point};
use crate::picture::figure::ROOT;

/// What a browser shows on a laptop.
pub const SCREEN: Size = Size { width: 1360., height: 800. };
/// Being smaller than this share of the screen is worth nothing.
pub const SMALL_ENOUGH: f64 = 0.8;
/// What a bend costs a reader, if a crossing costs 1.
const BEND: f64 = 0.15;
/// How much clutter counts against size: twice the one is as bad as a third more of the other.
const CLUTTER_POWER: f64 = 0.4;

pub fn share_of_screen(Size { width, height }: Size) -> f64 {
    (width / SCREEN.width).max(height / SCREEN.height)
}

/// The lower, the better.
pub fn score(drawing: &Drawing) -> f64 {
    let pieces = drawing.routes.iter().flat_map(|route| route.points.array_windows());
    let is_level = |[a, b]: &[Point; 2]| (a.y - b.y).abs() < (a.x - b.x).abs();
    let (level, upright): (Vec<_>, Vec<_>) = pieces.copied().partition(is_level);
    let between = |it: f64, a: f64, b: f64| a.min(b) + 1. < it && it < a.max(b) - 1.;
    let crossings = level.iter().map(|[a, b]| {
        upright.iter().filter(|[c, d]| between(c.x, a.x, b.x) && between(a.y, c.y, d.y)).count()
    });
    let bends: usize = drawing.routes.iter().map(|it| it.points.len().saturating_sub(2)).sum();
    let clutter = crossings.sum::<usize>() as f64 + bends as f64 * BEND;
    let clutter = clutter / drawing.routes.len().max(1) as f64;
    let share = share_of_screen(drawing.shapes[ROOT].bounds.size());
    share.max(SMALL_ENOUGH) * (1. + clutter).powf(CLUTTER_POWER)
}
