//! A context of no parameters or of several, from the source of each.

use super::{ComesFrom, Data, Lend, Param, Share, Source};
use crate::announce::NextNews;
use bevy_app::App;
use bevy_ecs::world::World;

impl ComesFrom<()> for () {}

impl Source for () {
    type Data = ();
    type Param = ();
    type Snapshot = ();

    fn snapshot(_: &()) {}
}

impl<'a> Lend<'a, '_, '_, '_, '_> for () {
    type Lent = ();

    fn lend(_: &'a mut (), _: &'a mut ()) {}
}

impl<'a> Share<'a, '_, '_, '_, '_> for () {
    fn share(_: &'a mut (), _: &'a ()) {}
}

macro_rules! tuple {
    ($($P:ident $K:ident $at:tt)*) => {
        impl<$($P: ComesFrom<$K>, $K),*> ComesFrom<($($K,)*)> for ($($P,)*) {}

        impl<$($K: Source),*> Source for ($($K,)*) {
            type Data = ($($K::Data,)*);
            type Param = ($($K::Param,)*);
            type Snapshot = ($($K::Snapshot,)*);

            const ANNOUNCES: bool = $($K::ANNOUNCES)||*;

            fn install(app: &mut App) {
                $($K::install(app);)*
            }

            #[inline]
            fn next_news(world: &World) -> NextNews {
                [$($K::next_news(world)),*].into_iter().flatten().min_by_key(|news| news.0)
            }

            #[inline]
            fn snapshot(data: &Data<Self>) -> Self::Snapshot {
                ($($K::snapshot(&data.$at),)*)
            }

            #[inline]
            fn flag_changes(data: &mut Data<Self>, before: Self::Snapshot) {
                $($K::flag_changes(&mut data.$at, before.$at);)*
            }
        }

        impl<'a, 'e, 'q, 'w, 's, $($K: Lend<'a, 'e, 'q, 'w, 's>),*> Lend<'a, 'e, 'q, 'w, 's>
            for ($($K,)*)
        {
            type Lent = ($($K::Lent,)*);

            #[inline]
            fn lend(
                data: &'a mut Data<'e, 'q, Self>,
                param: &'a mut Param<'w, 's, Self>,
            ) -> Self::Lent {
                ($($K::lend(&mut data.$at, &mut param.$at),)*)
            }
        }

        impl<'a, 'e, 'q, 'w, 's, $($K: Share<'a, 'e, 'q, 'w, 's>),*> Share<'a, 'e, 'q, 'w, 's>
            for ($($K,)*)
        {
            #[inline]
            fn share(data: &'a mut Data<'e, 'q, Self>, param: &'a Param<'w, 's, Self>) -> Self::Lent {
                ($($K::share(&mut data.$at, &param.$at),)*)
            }
        }
    };
}

/// Calls `tuple!` with the bracketed elements and one more, then two more, and so on.
macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($done:tt)*] $P:ident $K:ident $at:tt $($rest:tt)*) => {
        tuple!($($done)* $P $K $at);
        tuples!([$($done)* $P $K $at] $($rest)*);
    };
}

tuples! {
    [P0 K0 0] P1 K1 1 P2 K2 2 P3 K3 3 P4 K4 4 P5 K5 5 P6 K6 6 P7 K7 7 P8 K8 8 P9 K9 9 P10 K10 10
    P11 K11 11
}
