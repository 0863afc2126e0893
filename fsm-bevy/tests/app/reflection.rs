use crate::{Log, TestApp, app};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_reflect::GetPath;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use fsm_bevy::{ActiveStates, Fsm, FsmPlugin};
use serde::de::DeserializeSeed;
use std::any::TypeId;
use std::borrow::Cow;

fsm_core::fsm! {
    #[derive(Clone)]
    #[fsm(drive, serde)]
    machine Cat(me: Entity, log: &mut ResMut<'_, Log>) {
        state Alive(this: Entity = me) {
            resume { log.note(*this == me) }
            state Sit { after 100ms => Nap; }
            state Nap { after 1s => Sit; }
        }
    }
}

#[test]
fn an_inspector_sees_the_active_states() {
    let mut app = app(FsmPlugin::<Cat>::new().reflect_states());
    let cat = app.spawn(Fsm::<Cat>::new());
    app.update();
    let shown = app.world().get_reflect(cat, TypeId::of::<ActiveStates<Cat>>()).unwrap();
    assert_eq!(shown.reflect_short_type_path(), "ActiveStates<Cat>");
    assert_eq!(shown.path::<Vec<Cow<'static, str>>>("names").unwrap(), &["Alive", "Nap"]);
    assert!(!app.entity(cat).remove::<Fsm<Cat>>().contains::<ActiveStates<Cat>>());
}

/// These are the steps that a scene takes.
#[test]
fn a_scene_carries_the_whole_machine_and_maps_its_entities() {
    let mut app = app(FsmPlugin::<Cat>::new().reflect_states().reflect_machine());
    let (cat, copy) = (app.spawn(Fsm::<Cat>::new()), app.spawn(()));
    app.update();
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    for component in [TypeId::of::<Fsm<Cat>>(), TypeId::of::<ActiveStates<Cat>>()] {
        let value = app.world().get_reflect(cat, component).unwrap();
        let text = serde_json::to_string(&ReflectSerializer::new(value, &registry)).unwrap();
        assert!(text.contains(r#"["Alive","Nap"]"#), "{text}");
        let value = ReflectDeserializer::new(&registry)
            .deserialize(&mut serde_json::Deserializer::from_str(&text))
            .unwrap();
        registry.get_type_data::<ReflectComponent>(component).unwrap().apply_or_insert_mapped(
            &mut app.entity(copy),
            &*value,
            &registry,
            &mut EntityHashMap::from([(cat, copy)]),
            RelationshipHookMode::Run,
        );
    }
    app.update();
    assert_eq!((app.state::<Cat>(copy), app.log()), (Some(CatState::Nap), vec!["true".to_owned()]));
}
