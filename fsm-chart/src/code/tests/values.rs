use super::code;

#[test]
fn constants_are_literals_and_paths_in_tuples_and_arrays() {
    for source in [
        "1",
        "-1.5",
        "\"a\"",
        "true",
        "None",
        "u8::MAX",
        "<T as Limit>::MOST",
        "None::<u8>",
        "()",
        "(1, [A, b::C],)",
        "[0; N]",
        "$(-$(1))",
        "[1, 2, 3, 4, 5, 6, 7, 8]",
    ] {
        assert!(code(source).is_constant(), "{source}");
    }
    for source in [
        "a",
        "self",
        "-A",
        "1 / 0",
        "Some(1)",
        "a::b()",
        "A.b",
        "A[9]",
        "A { b: 1 }",
        "M!()",
        "(1, a)",
        "[1, 2][3]",
        "{ 1 }",
        "$(a)",
        "[1, 2, 3, 4, 5, 6, 7, 8,]",
    ] {
        assert!(!code(source).is_constant(), "{source}");
    }
}

#[test]
fn a_lone_name_is_one_variable() {
    for source in ["prey", "r#prey", "$(prey)"] {
        assert_eq!(code(source).lone_name(), Some("prey"), "{source}");
    }
    for source in ["None", "true", "*prey", "a::prey", "prey.a", "{ prey }", "_"] {
        assert_eq!(code(source).lone_name(), None, "{source}");
    }
}

#[test]
fn size_counts_tokens_at_every_depth() {
    assert_eq!(code("f(a, [1])").size(), 6);
}
