use super::{block, code};

#[test]
fn ordinary_code_surely_uses_a_variable() {
    for statements in [
        "id.play()",
        "*id += 1",
        "f(id)",
        "id",
        "r#id",
        "!a && id > 1",
        "a as u32 <= id && b > c",
        "a..id",
        "Foo { id }",
        "Foo { a: id, ..b }",
        "Foo { a, ..id }",
        "grid[id] = 1",
        "a = id",
        "let id = id + 1;",
        "let id: Map<A, B> = f(|| id);",
        "{ let id = 1; } id",
        "if let Some(id) = id { }",
        "if let Some(id) = a { } else { id }",
        "for id in id { }",
        "for id in a { } id",
        "match a { Some(id) => 1, None => id }",
        "f(|id| 1, id)",
        "if a { return } f(id)",
        "let Some(a) = b else { return }; f(id)",
        "match a { 0 => return, _ => {} } f(id)",
        "while a { break } *id = 1",
        "return id > 1",
        "f(id); todo!()",
        "f(id, m!())",
        "info!(\"a\"); f(id)",
        "async { id.await }",
        "raise!(Chase(id))",
        "raise!(Chase { id },)",
        "raise!($(Chase(id)))",
        "$(id + 1) * 2",
        "assert_eq!(a, id)",
        "std::vec![id; 2]",
        "matches!(id, Some(id) if id > 1)",
        "matches!(a, Some(b) if id > 1)",
        "panic!(\"{id}\")",
        "println!(\"{id:?}\")",
        "println!(\"{{{id}}}\")",
        "println!($(\"{id}\"))",
        "format!(\"{:id$}\", 1)",
        "format!(\"{:.id$}\", 1.0)",
        "format!(\"{:}<0id$}\", 1)",
        "format!(\"{a}\", a = id)",
        "write!(out, r#\"\\{id}\"#)",
        "assert!(a, \"\\x7bi\\u{64}\\\n   }\")",
    ] {
        let code = block(statements);
        assert!(code.surely_uses("id") && code.mentions("id"), "{statements}");
    }
}

#[test]
fn a_doubtful_use_is_only_a_mention() {
    for statements in [
        "id = 1",
        "id += 1",
        "(a, id) = b",
        "Foo { id } = b",
        "f(|| id = 1)",
        "if a { } id = 1",
        "*id = todo!()",
        "return; f(id)",
        "return || 1; f(id)",
        "loop { } f(id)",
        "f(panic!(), id)",
        "match a { 0 => return, _ => todo!() } f(id)",
        "let (a, id) = b; f(id)",
        "#[cfg(a)] let id = 1; f(id)",
        "#[cfg(a)] f(id);",
        "Foo { #[cfg(a)] id }",
        "match a { #[cfg(a)] 0 => id, _ => 1 }",
        "$(let id = 1); f(id)",
        "if let Some(id) = a && id > 1 { }",
        "if let id = match a { _ => 1 } { f(id) }",
        "for id in a { f(id) }",
        "match a { id if id > 1 => id }",
        "match a { b if let Some(id) = b => id }",
        "f(|id: u8| id)",
        "matches!(a, Some(id) if id > 1)",
        "f(id); fn id() {}",
        "f(id); use other::*;",
        "f(id); declare!();",
        "macro_rules! m { () => { id } }",
        "m!(id)",
        "m!(a.id)",
        "m!(\"{{id}}\")",
        "m!([\"{a.id:x}\"])",
        "info!(\"{id}\")",
        "defmt::println!(\"{}\", id)",
        "println!(out, \"{id}\")",
        "a. let b = id;",
    ] {
        let code = block(statements);
        assert!(code.mentions("id") && !code.surely_uses_reference("id"), "{statements}");
    }
}

#[test]
fn a_name_that_is_no_outer_variable_is_no_mention() {
    for statements in [
        "f(\"id\", \"{id}\", idle)",
        "panic!(\"invalid {n}\")",
        "panic!(\"{{id}} id\")",
        "println!(\"\\u{1d}id}}\")",
        "println!(\"{id}\", id = 1)",
        "println!(\"{}\", \"{id}\")",
        "assert_eq!(x, \"{id}\")",
        "m!(\"{a} id {b}\")",
        "Foo { id: 3 }",
        "raise!(Foo { id: 3 }); raise!(id); is_in!(id)",
        "a.id + a.id() + a.id::<u8>()",
        "a::id + id::b + <a>::id + ::id",
        "id!(); id![]",
        "'id: loop { break 'id }",
        "let a: &'id id = b as id;",
        "let id = 1; f(id)",
        "let mut id: u8 = 1; { m!(id); println!(\"{id}\") }",
        "fn f(id: u8) -> u8 { id } let id; id = 1",
        "a.; let id = 1; id",
    ] {
        assert!(!block(statements).mentions("id"), "{statements}");
    }
}

#[test]
fn assigning_to_a_part_uses_only_a_reference() {
    for statements in ["id.health -= 1", "id[0].a = 1"] {
        let code = block(statements);
        assert!(code.surely_uses_reference("id") && !code.surely_uses("id"), "{statements}");
    }
}

#[test]
fn a_reference_is_not_moved_through_a_dot_or_a_star() {
    for (source, may_move) in [
        ("id.play()", false),
        ("*id > 1", false),
        ("m!(a.id, \"{id}\")", false),
        ("{ let id = 1; f(id) }", false),
        ("f(id)", true),
        ("m!(a..id)", true),
        ("f(move || id.play())", true),
    ] {
        assert_eq!(code(source).may_move("id"), may_move, "{source}");
    }
}
