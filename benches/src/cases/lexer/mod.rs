//! A lexer that takes source text a byte at a time, from two loops.

/// Declares a side's `Bench`. The text comes in two slices, as from a ring buffer, so `handle` has
/// two callers and is not inlined merely for having one.
macro_rules! lexer_bench {
    (event: $event:expr, state: $state:expr,) => {
        bench! {
            machine: Lexer,
            context: Tokens,
            events: u8 = &crate::cases::dispatch::EVERY_BYTE,
            state: $state,
            feed: |lexer, text, tokens| {
                let (front, back) = text.split_at(text.len() / 2);
                for &byte in front {
                    lexer.handle($event(byte), tokens);
                }
                for &byte in back {
                    lexer.handle($event(byte), tokens);
                }
            },
        }
    };
}

mod hand;
mod ours;

use super::dispatch::Order;
use super::twins;
use crate::case::{Case, Target};

pub fn cases() -> Vec<Case> {
    vec![twins::case::<ours::Bench, hand::Bench>(
        "lexer",
        "A byte lexer, called from two places",
        Order::Text(LINES),
        &[Target::Instructions(1.1)],
    )]
}

const LINES: &[&str] = &[
    "# Spawn the next wave once the arena is clear.\n",
    "def spawn_wave(arena, level):\n",
    "    count = 12 + level * 3\n",
    "    for index in range(0, count):\n",
    "        enemy = arena.spawn(\"goblin\", x=index * 64, y=480)\n",
    "        enemy.max_health = BASE_HEALTH + 25 * level  # Tuned for 2 players.\n",
    "    if player2.score >= 10000 and not arena.is_locked:\n",
    "        log(\"unlocked \\\"hard mode\\\" after wave\", level)\n",
    "    title = \"Wave complete!\\n\"\n",
    "    return arena.enemies[count - 1]\n",
    "\n",
];

#[derive(Clone, Copy)]
enum Kind {
    Word = 1,
    Number,
    Text,
    Symbol,
}

#[derive(Debug, Default)]
pub struct Tokens {
    /// The value of the number being read, or the hash of the word or text.
    value: u32,
    count: u64,
    lines: u64,
    checksum: u32,
}

impl Tokens {
    #[inline]
    fn push_byte(&mut self, byte: u8) {
        self.value = self.value.rotate_left(5) ^ u32::from(byte);
    }

    #[inline]
    fn push_digit(&mut self, digit: u8) {
        self.value = self.value.wrapping_mul(10).wrapping_add(u32::from(digit - b'0'));
    }

    #[inline]
    fn finish(&mut self, kind: Kind) {
        self.checksum = self.checksum.rotate_left(kind as u32).wrapping_add(self.value);
        self.value = 0;
        self.count += 1;
    }

    #[inline]
    fn symbol(&mut self, byte: u8) {
        self.value = byte.into();
        self.finish(Kind::Symbol);
    }

    #[inline]
    fn end_line(&mut self) {
        self.lines += 1;
    }
}
