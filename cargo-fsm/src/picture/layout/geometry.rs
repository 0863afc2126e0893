//! Points, sizes and rectangles, and the turn that lets one layout flow either way.

use std::ops::Add;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Direction {
    #[default]
    Down,
    Right,
}

/// The two sides of a layer. Where the flow is to the right, they are its left and its right.
pub const UPPER: usize = 0;
pub const LOWER: usize = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Point {
    /// Converts between the picture and a layout that flows down, either way.
    pub(super) fn turned(self, direction: Direction) -> Self {
        match direction {
            Direction::Down => self,
            Direction::Right => Self { x: self.y, y: self.x },
        }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Size {
    pub(super) fn turned(self, direction: Direction) -> Self {
        let Point { x, y } = Point { x: self.width, y: self.height }.turned(direction);
        Self { width: x, height: y }
    }

    pub(super) fn beside(self, other: Self) -> Self {
        Self { width: self.width + other.width, height: self.height.max(other.height) }
    }

    pub(super) fn above(self, other: Self) -> Self {
        Self { width: self.width.max(other.width), height: self.height + other.height }
    }

    pub(super) fn grown(self, width: f64, height: f64) -> Self {
        Self { width: self.width + width, height: self.height + height }
    }

    pub(super) fn at(self, Point { x, y }: Point) -> Rect {
        Rect { x, y, width: self.width, height: self.height }
    }
}

impl Rect {
    pub(super) fn corner(self) -> Point {
        Point { x: self.x, y: self.y }
    }

    pub(super) fn size(self) -> Size {
        Size { width: self.width, height: self.height }
    }

    pub(super) fn turned(self, direction: Direction) -> Self {
        self.size().turned(direction).at(self.corner().turned(direction))
    }

    pub(super) fn moved(self, by: Point) -> Self {
        self.size().at(self.corner() + by)
    }

    pub fn inset(self, across: f64, down: f64) -> Self {
        self.size().grown(-2. * across, -2. * down).at(self.corner() + Point { x: across, y: down })
    }
}
