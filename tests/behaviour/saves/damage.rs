//! A damaged or foreign save is an error that names the cause, or else a machine that works.

use super::{Hero, HeroEvent, JSON, JSON_1, POSTCARD, POSTCARD_1};
use crate::support::ms;
use serde_json::{Value, json};

/// Why the recorded save fails to load once a section is replaced.
fn error_with(section: &str, value: Value) -> String {
    let mut save: Value = serde_json::from_str(JSON).unwrap();
    save[section] = value;
    serde_json::from_value::<Hero>(save).unwrap_err().to_string()
}

fn error_after(old: &str, new: &str) -> String {
    assert!(JSON.contains(old), "the save has no {old}");
    serde_json::from_str::<Hero>(&JSON.replacen(old, new, 1)).unwrap_err().to_string()
}

#[test]
fn each_flaw_is_named() {
    let too_many = Value::from(vec![json!(["Draw", 0, null]); 9]);
    let cases = [
        (error_with("version", json!(3)), "format version 3"),
        (error_with("extra", json!(1)), "unknown section `extra`"),
        (error_with("active", json!([])), "no state is active"),
        (
            error_with("active", json!(["Flying"])),
            "unknown state `Flying` in a save of machine Hero",
        ),
        (error_with("active", json!(["Before"])), "unknown state `Before`"),
        (error_with("active", json!(["Stunned", "Stunned"])), "`Stunned` twice"),
        (
            error_with("active", json!(["Drawn", "Sheathed"])),
            "`Sheathed` cannot be active together with `Drawn`",
        ),
        (
            error_with("active", json!(["Stunned", "Legs"])),
            "`Legs` cannot be active together with `Stunned`",
        ),
        (
            error_with("active", json!(["Able"])),
            "field `Stunned.force` of machine Hero is in the save, but",
        ),
        (error_with("active", json!("Stunned")), "expected a list of states"),
        (
            error_with("fields", json!({"Stunned.cause": ""})),
            "`Stunned.force` of machine Hero is not in the save",
        ),
        (
            error_with("fields", json!({"Stunned.force": 256})),
            "field `Stunned.force` of machine Hero: invalid value: integer `256`",
        ),
        (error_with("empty", json!(["Stunned.force"])), "field `Stunned.force`"),
        (error_with("empty", json!(["Stunned.luck"])), "unknown field `Stunned.luck`"),
        (error_with("empty", json!({})), "a list of empty parts"),
        (
            error_with("timers", json!({})),
            "timer `Stunned.every ms(u64::from(*force) * 100)` of machine Hero is not in the save",
        ),
        (error_after("2875000000", "3000000001"), "more time left"),
        (error_after("2875000000", "-1"), "-1"),
        (error_after("300000000", "null"), "period` of machine Hero is stopped"),
        (error_with("histories", json!({"Earlier": []})), "unknown history `Earlier`"),
        (error_with("histories", json!({"Before": ["Stunned"]})), "`Stunned` cannot be active"),
        (
            error_with("histories", json!({"Before": ["Drawn", "Sheathed"]})),
            "`Sheathed` cannot be active",
        ),
        (error_with("kept", json!([["Jump", 0, null]])), "`Jump`"),
        (error_with("kept", json!([["Draw", 5, 5]])), "older than its limit"),
        (error_with("kept", too_many), "`queue = 8`"),
        (error_after(r#""version": 2,"#, ""), "missing field `version`"),
        (
            error_after(r#""version": 2,"#, r#""version": 2, "version": 2,"#),
            "duplicate field `version`",
        ),
    ];
    for (error, cause) in cases {
        assert!(error.contains(cause), "{error:?} lacks {cause:?}");
    }
}

#[test]
fn other_data_is_no_save() {
    for text in ["null", "3", r#""Stunned""#] {
        let error = serde_json::from_str::<Hero>(text).unwrap_err().to_string();
        assert!(error.contains("expected a save of machine Hero"), "{error}");
    }
}

#[test]
fn a_truncated_save_is_an_error() {
    let text = JSON.trim_end();
    assert!((0..text.len()).all(|end| serde_json::from_str::<Hero>(&text[..end]).is_err()));
    assert!((0..POSTCARD.len()).all(|end| postcard::from_bytes::<Hero>(&POSTCARD[..end]).is_err()));
}

#[test]
fn whatever_loads_after_a_flipped_bit_is_a_working_machine() {
    let flips = |save: &'static [u8]| {
        (0..save.len() * 8).map(move |bit| {
            let mut save = save.to_vec();
            save[bit / 8] ^= 1 << (bit % 8);
            save
        })
    };
    let from_json = [JSON, JSON_1]
        .into_iter()
        .flat_map(|it| flips(it.as_bytes()))
        .filter_map(|save| serde_json::from_slice(&save).ok());
    let from_postcard = [POSTCARD, POSTCARD_1]
        .into_iter()
        .flat_map(flips)
        .filter_map(|save| postcard::from_bytes(&save).ok());
    let loaded: Vec<Hero> = from_json.chain(from_postcard).collect();
    assert!(loaded.len() > 100);
    for mut hero in loaded {
        assert_eq!(
            postcard::from_bytes(&postcard::to_allocvec(&hero).unwrap()).as_ref(),
            Ok(&hero)
        );
        // A period may have become zero, which is a fault like any other.
        let _ = hero.try_update(ms(1), &mut 0);
        hero.handle(HeroEvent::Hit(1), &mut 0);
        assert!(matches!(hero.leaves().count(), 1 | 2));
    }
}
