//! Visiting agents state by state, so that the processor can predict the `match` on the state.

use core::array::from_fn;
use core::num::NonZeroU64;

#[cfg(feature = "rayon")]
pub use rayon::prelude as parallel;

/// The number of agents that one mask covers.
pub const BLOCK: usize = 64;

/// The number of agents in a thread's share: enough to outweigh handing it over.
pub const SHARE: usize = 64 * BLOCK;

#[inline]
#[track_caller]
pub fn check_lengths(machines: usize, own: usize) {
    assert!(
        machines == own,
        "a crowd of {machines} machines needs as many contexts of their own, but got {own}"
    );
}

/// A slice that gives up one block after another.
pub trait Blocks {
    type Block;

    /// Splits off the first block, if the slice is long enough.
    fn next_block(&mut self) -> Option<Self::Block>;
}

impl<'a, T> Blocks for &'a [T] {
    type Block = &'a [T; BLOCK];

    #[inline(always)]
    fn next_block(&mut self) -> Option<Self::Block> {
        let (block, rest) = self.split_first_chunk()?;
        *self = rest;
        Some(block)
    }
}

impl<'a, T> Blocks for &'a mut [T] {
    type Block = &'a mut [T; BLOCK];

    #[inline(always)]
    fn next_block(&mut self) -> Option<Self::Block> {
        if self.len() < BLOCK {
            return None;
        }
        let (block, rest) = core::mem::take(self).split_first_chunk_mut()?;
        *self = rest;
        Some(block)
    }
}

/// Whether the first few of a block all have one key. If so, a plain loop beats grouping. Samples from
/// further on would throw the processor's prefetching off.
#[inline(always)]
pub fn seems_uniform<M>(block: &[M; BLOCK], key: impl Fn(&M) -> u8) -> bool {
    block[1..7].iter().fold(0, |differs, agent| differs | (key(agent) ^ key(&block[0]))) == 0
}

/// Some places in a block, lowest first.
#[derive(Clone, Copy)]
pub struct Members(u64);

impl Members {
    pub const ALL: Self = Self(u64::MAX);
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn first(count: usize) -> Self {
        Self(u64::MAX.checked_shl(count as u32).map_or(u64::MAX, |rest| !rest))
    }

    #[inline(always)]
    pub fn insert(&mut self, at: usize) {
        self.0 |= 1 << at;
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Members {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let first = NonZeroU64::new(self.0)?.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// The members of a block that share a key of `BITS` bits, one such group after another.
///
/// A mask is made for each bit of the keys, rather than for each key. Any group is then a few `and`s
/// of those, however many states there are.
pub struct Groups<const BITS: usize> {
    planes: [u64; BITS],
    left: u64,
}

impl<const BITS: usize> Groups<BITS> {
    #[inline(always)]
    pub fn new<M>(block: &[M; BLOCK], among: Members, key: impl Fn(&M) -> u8) -> Self {
        let keys = from_fn(|at| key(&block[at]));
        Self { planes: planes(&keys), left: among.0 }
    }

    #[inline(always)]
    pub fn with_key(&self, key: u8) -> Members {
        let agrees =
            |(bit, plane): (usize, &u64)| plane ^ u64::from(key >> bit & 1).wrapping_sub(1);
        Members(self.planes.iter().enumerate().map(agrees).fold(self.left, |all, one| all & one))
    }
}

/// Kept out of line, so that the keys stay in memory, from where whole vectors of them are compared.
#[inline(never)]
fn planes<const BITS: usize>(keys: &[u8; BLOCK]) -> [u64; BITS] {
    /// Multiplying by it gathers the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    from_fn(|bit| {
        let is_set: [u8; BLOCK] = from_fn(|at| u8::from(keys[at] & (1 << bit) != 0));
        u64::from_le_bytes(from_fn(|word| {
            let word = u64::from_le_bytes(from_fn(|at| is_set[8 * word + at]));
            (word.wrapping_mul(GATHER) >> 56) as u8
        }))
    })
}

impl<const BITS: usize> Iterator for Groups<BITS> {
    type Item = Members;

    #[inline(always)]
    fn next(&mut self) -> Option<Members> {
        let first = Members(self.left).next()?;
        let agrees = |plane: &u64| plane ^ (plane >> first & 1).wrapping_sub(1);
        let group = self.planes.iter().map(agrees).fold(self.left, |group, agrees| group & agrees);
        self.left ^= group;
        Some(Members(group))
    }
}

/// The error of the agent that comes first in a crowd, in whichever order they are visited.
pub struct Errors<E> {
    /// The index just past the block in hand.
    end: usize,
    first: Option<(usize, E)>,
}

impl<E> Errors<E> {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { end: 0, first: None }
    }

    #[inline(always)]
    pub fn next_block(&mut self) {
        self.end += BLOCK;
    }

    /// Takes account of the agent at a place in the block.
    #[inline(always)]
    pub fn note<T>(&mut self, at: usize, result: Result<T, E>) {
        let (Err(error), index) = (result, self.end - BLOCK + at) else { return };
        if self.first.as_ref().is_none_or(|first| index < first.0) {
            self.first = Some((index, error));
        }
    }

    #[inline(always)]
    pub fn first(self) -> Result<(), (usize, E)> {
        self.first.map_or(Ok(()), Err)
    }
}

/// The same for a crowd, from the results of all its shares.
#[cfg(feature = "rayon")]
pub fn first_of_shares<E: Send>(
    shares: impl parallel::IndexedParallelIterator<Item = Result<(), (usize, E)>>,
) -> Result<(), (usize, E)> {
    use parallel::ParallelIterator as _;
    let shares =
        shares.enumerate().map(|(share, it)| it.map_err(|(at, e)| (share * SHARE + at, e)));
    shares.reduce(|| Ok(()), Result::and)
}
