//! The types and values of time, which are those of `u32` ticks in a machine with the option `tick`.

use super::printer::Printer;
use super::tokens::{duration, ident, nanoseconds, primitive};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

/// The nanoseconds in a tick.
pub fn tick(p: &Printer<'_>) -> Option<Literal> {
    p.chart.options.tick.map(|tick| nanoseconds(tick.nanos))
}

/// The type of a `dt`, and of any other time that the user's code sees.
pub fn time_type(p: &Printer<'_>) -> TokenStream {
    tick(p).map_or_else(duration, |_| primitive("u32"))
}

pub fn zero(p: &Printer<'_>) -> TokenStream {
    tick(p).map_or_else(|| quote!(::core::time::Duration::ZERO), |_| quote!(0_u32))
}

/// The type in which timers count.
pub fn count_type(p: &Printer<'_>) -> TokenStream {
    primitive(if tick(p).is_some() { "u32" } else { "u64" })
}

/// A literal of that type.
pub fn count(p: &Printer<'_>, nanos: u64) -> Literal {
    nanoseconds(nanos / p.chart.options.tick.map_or(1, |tick| tick.nanos))
}

/// A value of that type, from one of [`time_type`].
pub fn to_count(p: &Printer<'_>, time: TokenStream) -> TokenStream {
    let rt = &p.rt;
    if tick(p).is_some() { time } else { quote!(#rt::nanos(#time)) }
}

/// The module of the runtime that handles several timers at once.
pub fn runtime(p: &Printer<'_>) -> TokenStream {
    let rt = &p.rt;
    tick(p).map_or_else(|| quote!(#rt), |_| quote!(#rt::tick))
}

pub fn timer(p: &Printer<'_>) -> TokenStream {
    let (core, rt) = (&p.core, &p.rt);
    tick(p).map_or_else(|| quote!(#core::Timer), |_| quote!(#rt::tick::Timer))
}

pub fn stopwatch(p: &Printer<'_>) -> TokenStream {
    let (core, rt) = (&p.core, &p.rt);
    tick(p).map_or_else(|| quote!(#core::Stopwatch), |_| quote!(#rt::tick::Stopwatch))
}

/// The method that starts a timer with a count.
pub fn start(p: &Printer<'_>) -> Ident {
    ident(if tick(p).is_some() { "start_ticks" } else { "start_nanos" })
}

/// A conversion by one of the runtime's functions that need the length of a tick. Without ticks there is none.
pub fn scaled(p: &Printer<'_>, function: &str, value: TokenStream) -> TokenStream {
    let (rt, function) = (&p.rt, ident(function));
    tick(p).map(|tick| quote!(#rt::tick::#function::<#tick>(#value))).unwrap_or(value)
}

/// An `Option` of a `Duration`, from one of [`time_type`].
pub fn optional_duration(p: &Printer<'_>, time: TokenStream) -> TokenStream {
    let rt = &p.rt;
    tick(p).map(|tick| quote!(#time.map(#rt::tick::time::<#tick>))).unwrap_or(time)
}

/// A count or a timer in the 64 bits by which a child, its parent and a driver speak, or back.
pub fn resized(p: &Printer<'_>, function: TokenStream, value: TokenStream) -> TokenStream {
    let rt = &p.rt;
    tick(p).map(|_| quote!(#rt::tick::#function(#value))).unwrap_or(value)
}

/// The length in the type that a child and its parent must agree on.
pub fn length(p: &Printer<'_>) -> Literal {
    tick(p).unwrap_or_else(|| nanoseconds(0))
}
