//! The source of each type that a machine's parameter can have.

use super::{ComesFrom, Data, Lend, Param, Share, Source};
use crate::announce::{Announcer, NextNews, Unannounced};
use bevy_app::App;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::query::IterQueryData;
use bevy_ecs::resource::IsResource;
use bevy_ecs::system::SystemParam;
use core::marker::PhantomData;
use fsm_core::State;

/// Defines a source that is lent as it was fetched, and so has no changes to flag. Several threads can
/// be lent one that is `shared`.
macro_rules! source {
    (
        @share [shared] $name:ident [$($T:ident: $($bound:path)|+)?]
        <$a:lifetime, $e:lifetime, $q:lifetime, $w:lifetime, $s:lifetime>
        |$data:pat_param, $param:pat_param| -> $Lent:ty $lend:block
    ) => {
        impl<$a, $e, $q, $w, $s, $($T: $($bound +)+ 'static)?> Share<$a, $e, $q, $w, $s>
            for $name $(<$T>)?
        {
            #[inline]
            fn share($data: &$a mut Data<$e, $q, Self>, $param: &$a Param<$w, $s, Self>) -> $Lent
            $lend
        }
    };
    (@share [alone] $($rest:tt)*) => {};
    (
        $(#[$doc:meta])*
        $sharing:ident $name:ident $(<$T:ident: $($bound:path)|+>)? for $parameter:ty {
            fetch $Data:ty, $Param:ty;
            $(install $install:expr;)?
            $(news $news:expr;)?
            lend<$a:lifetime, $e:lifetime, $q:lifetime, $w:lifetime, $s:lifetime>
                |$data:pat_param, $param:pat_param| -> $Lent:ty $lend:block
        }
    ) => {
        $(#[$doc])*
        pub struct $name $(<$T>(PhantomData<$T>))?;

        impl $(<$T: $($bound +)+>)? ComesFrom<$name $(<$T>)?> for $parameter {}

        impl $(<$T: $($bound +)+ 'static>)? Source for $name $(<$T>)? {
            type Data = $Data;
            type Param = $Param;
            type Snapshot = ();

            $(fn install(app: &mut App) { $install(app) })?

            $(
                const ANNOUNCES: bool = true;

                fn next_news(world: &World) -> NextNews { $news(world) }
            )?

            fn snapshot(_: &Data<Self>) {}
        }

        impl<$a, $e, $q, $w, $s, $($T: $($bound +)+ 'static)?> Lend<$a, $e, $q, $w, $s>
            for $name $(<$T>)?
        {
            type Lent = $Lent;

            #[inline]
            fn lend($data: &$a mut Data<$e, $q, Self>, $param: &$a mut Param<$w, $s, Self>) -> $Lent
            $lend
        }

        source! {
            @share [$sharing] $name [$($T: $($bound)|+)?] <$a, $e, $q, $w, $s> |$data, $param| -> $Lent $lend
        }
    };
}

source! {
    shared OwnEntity for Entity {
        fetch Entity, ();
        lend<'a, 'e, 'q, 'w, 's> |entity, _| -> Entity { *entity }
    }
}

source! {
    shared Read<C: Component> for &C {
        fetch &'static C, ();
        install refuse_resource::<C>;
        lend<'a, 'e, 'q, 'w, 's> |component, _| -> &'a C { component }
    }
}

source! {
    shared ReadIfThere<C: Component> for Option<&C> {
        fetch Option<&'static C>, ();
        install refuse_resource::<C>;
        lend<'a, 'e, 'q, 'w, 's> |component, _| -> Option<&'a C> { *component }
    }
}

source! {
    /// Query data that is its own item, such as `Ref<C>`.
    shared ReadItem<D: IterQueryData> for &D {
        fetch D, ();
        lend<'a, 'e, 'q, 'w, 's> |item, _| -> &'a D::Item<'e, 'q> { item }
    }
}

source! {
    /// Query data that is its own item, such as `Mut<C>` or `Option<Mut<C>>`.
    shared WriteItem<D: IterQueryData> for &mut D {
        fetch D, ();
        lend<'a, 'e, 'q, 'w, 's> |item, _| -> &'a mut D::Item<'e, 'q> { item }
    }
}

source! {
    shared ReadParam<P: SystemParam> for &P {
        fetch (), P;
        lend<'a, 'e, 'q, 'w, 's> |_, param| -> &'a P::Item<'w, 's> { param }
    }
}

source! {
    alone WriteParam<P: SystemParam> for &mut P {
        fetch (), P;
        lend<'a, 'e, 'q, 'w, 's> |_, param| -> &'a mut P::Item<'w, 's> { param }
    }
}

source! {
    alone Announce<S: State> for &mut Announcer<S> {
        fetch Entity, ResMut<'static, Unannounced<S>>;
        install Unannounced::<S>::install;
        news Unannounced::<S>::next;
        lend<'a, 'e, 'q, 'w, 's> |entity, all| -> &'a mut Announcer<S> { all.announcer(*entity) }
    }
}

/// A component lent as a plain `&mut`. To take that from Bevy would flag it on every frame, so it
/// is compared with a copy instead.
pub struct Write<C>(PhantomData<C>);

impl<C: Component<Mutability = Mutable> + Clone + PartialEq> ComesFrom<Write<C>> for &mut C {}

impl<C: Component<Mutability = Mutable> + Clone + PartialEq> Source for Write<C> {
    type Data = &'static mut C;
    type Param = ();
    type Snapshot = C;

    fn install(app: &mut App) {
        refuse_resource::<C>(app);
    }

    #[inline]
    fn snapshot(component: &Data<Self>) -> C {
        C::clone(component)
    }

    #[inline]
    fn flag_changes(component: &mut Data<Self>, before: C) {
        if **component != before {
            component.set_changed();
        }
    }
}

impl<'a, 'e, 'q, 'w, 's, C> Lend<'a, 'e, 'q, 'w, 's> for Write<C>
where
    C: Component<Mutability = Mutable> + Clone + PartialEq,
{
    type Lent = &'a mut C;

    #[inline]
    fn lend(component: &'a mut Data<'e, 'q, Self>, _: &'a mut ()) -> &'a mut C {
        component.bypass_change_detection()
    }
}

impl<'a, 'e, 'q, 'w, 's, C> Share<'a, 'e, 'q, 'w, 's> for Write<C>
where
    C: Component<Mutability = Mutable> + Clone + PartialEq,
{
    #[inline]
    fn share(component: &'a mut Data<'e, 'q, Self>, _: &'a ()) -> &'a mut C {
        component.bypass_change_detection()
    }
}

/// Every resource is a component too, so types cannot catch a missing `Res`.
fn refuse_resource<C: Component>(app: &mut App) {
    let world = app.world_mut();
    world.register_component::<C>();
    let marker = world.register_component::<IsResource>();
    let required = world.get_required_components::<C>();
    assert!(
        !required.is_some_and(|required| required.iter_ids().any(|id| id == marker)),
        "{} is a resource, but a machine asks for it as a component of its entity; \
         write the parameter as `&Res<'_, R>` or `&mut ResMut<'_, R>`",
        core::any::type_name::<C>()
    );
}
