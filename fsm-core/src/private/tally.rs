//! The bits of a `Coverage`, whose number only the macro knows.

pub trait Tally: Clone + Send + Sync + Unpin + 'static {
    const BLANK: Self;

    fn has(&self, bit: usize) -> bool;

    fn set(&mut self, bit: usize);
}

impl<const N: usize> Tally for [u8; N] {
    const BLANK: Self = [0; N];

    fn has(&self, bit: usize) -> bool {
        self.get(bit / 8).is_some_and(|byte| byte & 1 << (bit % 8) != 0)
    }

    fn set(&mut self, bit: usize) {
        if let Some(byte) = self.get_mut(bit / 8) {
            *byte |= 1 << (bit % 8);
        }
    }
}
