//! A machine with its names resolved.
//!
//! A chart is always well formed: an item with an error is reported and left out, so that later
//! stages check nothing and the user still gets the machine's whole API.

mod describe;
mod state;
mod tick;
mod transition;
mod tree;
mod work;

pub use crate::code::{Binding, PatternFacts};
pub use state::{Field, History, Hook, Kind, Run, State};
pub use tick::Tick;
pub use transition::{Awaited, Delay, Node, Pattern, Target, Transition, Trigger};
pub use work::{Arm, Binder, Case, Choice, Clause, Work};

use crate::code::Code;
use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;
use std::collections::HashMap;
use std::ops::Index;

/// The most states that a machine may have.
pub const MAX_STATES: usize = 4096;
/// The deepest that states may nest.
pub const MAX_DEPTH: usize = 64;

/// The most outcomes that one `match` or `if` may have, with those inside it.
pub const MAX_OUTCOMES: usize = 256;

/// What `resume` has in place of an index among the phases, which it is much like.
pub const RESUME: usize = usize::MAX;

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident indexes $list:ident: $item:ty, listed by $all:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);

        impl Index<$id> for Chart {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }

        impl Chart {
            #[doc = concat!("Every [`", stringify!($id), "`], in order.")]
            pub fn $all(&self) -> impl DoubleEndedIterator<Item = $id> + Clone + use<> {
                (0..self.$list.len()).map($id)
            }
        }
    )*};
}

ids! {
    /// A state's place in written order, so a state comes just before its descendants.
    StateId indexes states: State, listed by state_ids;
    /// A history's place in written order.
    HistoryId indexes histories: History, listed by history_ids;
    /// A transition's place in written order, over the whole machine.
    TransitionId indexes transitions: Transition, listed by transition_ids;
    /// A variant of the event enum.
    EventId indexes event_names: Ident, listed by event_ids;
}

impl StateId {
    /// The machine's body.
    pub const ROOT: Self = Self(0);
}

/// One machine.
pub struct Chart {
    /// Its visibility.
    pub vis: syn::Visibility,
    /// Its name.
    pub name: Ident,
    /// The braces round its body, as the user wrote them.
    pub braces: Span,
    /// Whether it is an `async machine`.
    pub is_async: bool,
    /// Whether a call can be dropped in the middle of its work, since some of its code may await.
    pub can_be_cancelled: bool,
    /// Its generic parameters and `where` clause, as written.
    pub generics: syn::Generics,
    /// The context parameters.
    pub context: Vec<Param>,
    /// The event type.
    pub events: Events,
    /// The variants of `events { }`, or those of an existing enum in order of first mention.
    pub event_names: Vec<Ident>,
    /// The type after `error:`.
    pub error: Option<TokenStream>,
    /// The names in `phases { }`.
    pub phases: Vec<Ident>,
    /// The expression after `hooks:`.
    pub hooks: Option<Code>,
    /// What `#[fsm(..)]` sets, apart from lint levels.
    pub options: Options,
    /// Whether the option `new` has had an error, since starting needs more than `new()` can do.
    pub is_new_refused: bool,
    /// The `assert` items.
    pub claims: Vec<Claim>,
    /// The body, which carries the machine's attributes and lint levels, then at least one state.
    pub states: Vec<State>,
    /// The histories.
    pub histories: Vec<History>,
    /// The transitions, with one for each `ignore`, `defer`, name after `goto` and outcome of a choice.
    pub transitions: Vec<Transition>,
    /// States and histories by unrawed name.
    pub nodes: HashMap<String, Node>,
}

/// A context parameter.
pub struct Param {
    /// The user's token.
    pub name: Ident,
    /// Its type.
    pub ty: TokenStream,
}

impl Param {
    /// If its type is written as a reference: whether that is `&mut`, and the type behind it.
    pub fn referent(&self) -> Option<(bool, TokenStream)> {
        let reference = reference(&self.ty)?;
        Some((reference.mutability.is_some(), reference.elem.to_token_stream()))
    }

    /// Whether its type is written `&mut T`.
    pub fn is_mut_reference(&self) -> bool {
        self.referent().is_some_and(|(is_mut, _)| is_mut)
    }
}

/// The type, if it is written as a reference.
pub(crate) fn reference(ty: &TokenStream) -> Option<syn::TypeReference> {
    let mut ty = syn::parse2(ty.clone()).ok()?;
    loop {
        ty = match ty {
            syn::Type::Group(group) => *group.elem,
            syn::Type::Reference(reference) => return Some(reference),
            _ => return None,
        };
    }
}

/// Where a machine's events come from.
pub enum Events {
    /// It has none.
    None,
    /// `events { .. }`.
    Declared {
        /// Attributes for the enum.
        attrs: Vec<syn::Attribute>,
        /// What follows the word `events`.
        generics: syn::Generics,
        /// The variants, indexed as [`EventId`].
        variants: Vec<syn::Variant>,
    },
    /// `events: Type;`.
    Existing(TokenStream),
}

/// The options of a machine. A span is that of the option's name.
pub struct Options {
    /// Room for raised events, and for kept ones.
    pub queue: usize,
    /// `queue`, if it is set.
    pub queue_span: Option<Span>,
    /// Steps that a call may take without the clock moving.
    pub max_steps: u32,
    /// Further derives for the state enum.
    pub state_derives: Vec<syn::Path>,
    /// Further attributes for the state enum, each without its `#[..]`.
    pub state_attrs: Vec<TokenStream>,
    /// `fields`.
    pub fields: Option<Span>,
    /// `serde`.
    pub serde: Option<Span>,
    /// `load`, which brings `serde` with it.
    pub load: Option<Span>,
    /// The string of each `forget`.
    pub forget: Vec<String>,
    /// `crowd`.
    pub crowd: Option<Span>,
    /// `rayon`, which adds parallel twins of the methods of `crowd`.
    pub rayon: Option<Span>,
    /// `drive`, which implements the traits that step a machine from generic code.
    pub drive: Option<Span>,
    /// `generic`, which puts every type and constant parameter on the struct.
    pub generic: Option<Span>,
    /// `inline`, which makes the stepping methods `#[inline(always)]`.
    pub inline: Option<Span>,
    /// `new`, or `const_new`.
    pub new: Option<Span>,
    /// `const_new`.
    pub const_new: Option<Span>,
    /// `start_in`, which adds `place_in` too.
    pub start_in: Option<Span>,
    /// `elapsed`.
    pub elapsed: Option<Span>,
    /// `fields_mut`.
    pub fields_mut: Option<Span>,
    /// `child`, which lets another machine `run` this one.
    pub child: Option<Span>,
    /// `tick`.
    pub tick: Option<Tick>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            queue: 8,
            queue_span: None,
            max_steps: 1000,
            state_derives: Vec::new(),
            state_attrs: Vec::new(),
            fields: None,
            serde: None,
            load: None,
            forget: Vec::new(),
            crowd: None,
            rayon: None,
            drive: None,
            generic: None,
            inline: None,
            new: None,
            const_new: None,
            start_in: None,
            elapsed: None,
            fields_mut: None,
            child: None,
            tick: None,
        }
    }
}

/// An `assert` item.
pub struct Claim {
    /// The word `never` or `can_reach`.
    pub span: Span,
    /// Which of the two it is.
    pub kind: ClaimKind,
    /// The configurations that it speaks of.
    pub condition: Condition,
}

/// What a claim says of its condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimKind {
    /// It holds in no settled configuration.
    Never,
    /// It can be reached from every unfinished configuration.
    CanReach,
}

/// A test of which states are active.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// The state is active.
    In(StateId),
    /// `!`.
    Not(Box<Condition>),
    /// `&&`.
    All(Vec<Condition>),
    /// `||`.
    Any(Vec<Condition>),
}

/// An identifier's text without `r#`, which is how names are compared and shown.
pub fn unraw(ident: &Ident) -> String {
    let text = ident.to_string();
    text.strip_prefix("r#").map(str::to_owned).unwrap_or(text)
}
