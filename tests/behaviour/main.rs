//! What generated machines do, rule by rule.

mod asynchronous;
mod blocks;
mod containment;
mod context;
mod crowds;
mod debug;
mod events;
mod faults;
mod fields;
mod generics;
mod hooks;
mod inspection;
mod lookalikes;
mod outcomes;
mod regions;
mod saves;
mod settling;
mod sizes;
mod support;
mod time;
mod warnings;
