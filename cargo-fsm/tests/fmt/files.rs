//! Files, their bytes, and what goes wrong with them.

use crate::support::Run;
use crate::{MESSY, TIDY, project};

const BROKEN: &str = "fsm! { machine B {   state A { on X => A } } }\n";

#[test]
fn a_package_is_formatted_in_place_without_a_word() {
    let scratch = project("")
        .with("Cargo.toml", "[package]\nname = \"a\"\nedition = \"2021\"\n[workspace]")
        .with("src/lib.rs", format!("mod   b;\n{MESSY}fn  f( ){{}}"))
        .with("src/b.rs", MESSY);
    assert_eq!(scratch.run("fmt"), Run { code: Some(0), out: String::new(), err: String::new() });
    assert_eq!(scratch.read("src/lib.rs"), format!("mod   b;\n{TIDY}fn  f( ){{}}"));
    assert_eq!(scratch.read("src/b.rs"), TIDY);
    assert_eq!(std::fs::read_dir(scratch.0.join("src")).unwrap().count(), 2);
}

#[test]
fn check_prints_a_diff_and_changes_nothing() {
    let scratch = project("").with("a.rs", MESSY).with("b.rs", TIDY);
    let run = scratch.run("fmt --check a.rs b.rs").exits(1);
    let run =
        run.prints(&["--- a.rs\n+++ a.rs\n@@ -1 +1,5 @@\n-fsm!{machine", "+    machine M {\n"]);
    assert!(!run.out.contains("b.rs"));
    assert_eq!(scratch.read("a.rs"), MESSY);
    assert_eq!(scratch.run("fmt --check b.rs").exits(0).out, "");
    scratch.feed("fmt --check --stdin", MESSY).exits(1).prints(&["--- <stdin>"]);
}

#[test]
fn line_endings_and_a_byte_order_mark_stay() {
    let windows = |text: &str| format!("\u{feff}// é\n{text}// 终").replace('\n', "\r\n");
    let scratch = project("").with("a.rs", windows(MESSY));
    scratch.run("fmt a.rs").exits(0);
    assert_eq!(scratch.read("a.rs"), windows(TIDY));

    let source = "fsm! {\n/// Doc.\nmachine M{ // note\nenter{a( );// é\nb(\"x\n y\")}state A;}}\n";
    let expected = scratch.format(source).replace('\n', "\r\n");
    assert_eq!(scratch.format(&source.replace('\n', "\r\n")), expected);
}

#[test]
fn a_literal_keeps_even_its_line_endings() {
    let literal = "\"a  \n\t b\r\n\n\"";
    for ending in ["\n", "\r\n"] {
        let source = format!("fsm! {{{ending}machine M{{enter{{f( {literal} )}}state A;}}}}");
        let formatted = project("hard_tabs = true").format(&source);
        assert!(formatted.contains(literal), "{formatted:?}");
        assert!(formatted.contains(&format!("\t\tstate A;{ending}")), "{formatted:?}");
    }
}

#[test]
fn lines_that_end_in_cr_alone_are_refused() {
    let source = TIDY.replace('\n', "\r");
    let run = project("").feed("fmt --stdin", &source).exits(1).reports(&["CR alone"]);
    assert_eq!(run.out, source);
}

#[test]
fn a_syntax_error_is_reported_and_the_rest_is_formatted() {
    let scratch = project("").with("a.rs", format!("{MESSY}{BROKEN}{MESSY}")).with("b.rs", MESSY);
    scratch.run("fmt a.rs b.rs").exits(1).reports(&["expected `;`", "a.rs:2:40"]);
    assert_eq!(scratch.read("a.rs"), format!("{TIDY}{BROKEN}{TIDY}"));
    assert_eq!(scratch.read("b.rs"), TIDY);
}

#[test]
fn an_error_of_naming_or_of_one_build_is_no_obstacle() {
    let source = "fsm! { #[cfg_attr(doc, fsm(unknown))] machine M { \
        #[cfg(a)] error: A; #[cfg(not(a))] error: B; state A { on Unknown=>Missing; } } }";
    assert!(project("").format(source).contains("        state A { on Unknown => Missing; }\n"));
}

#[test]
fn an_editor_gets_its_text_back_whatever_is_wrong() {
    let deep = format!("fsm! {{ {}{} }}", "(".repeat(5000), ")".repeat(5000));
    for (source, cause) in [
        (BROKEN, "expected `;`"),
        ("fsm! { machine M { state A;", "never closed"),
        ("fsm! { }", "expected a machine"),
        ("fsm! { #[cfg(false)] machine M { 1 + 1 } }", "cannot be read"),
        (&deep, "brackets nest"),
    ] {
        assert_eq!(project("").feed("fmt --stdin", source).exits(1).reports(&[cause]).out, source);
    }
}

#[test]
fn a_file_that_cannot_be_read_stops_no_other() {
    let scratch = project("").with("a.rs", b"fsm \xff").with("c.rs", MESSY);
    scratch.run("fmt a.rs b.rs c.rs").exits(1).reports(&["`a.rs`", "UTF-8"]).reports(&["`b.rs`"]);
    assert_eq!(scratch.read("c.rs"), TIDY);
}

#[test]
fn standard_input_takes_no_paths() {
    project("").with("a.rs", MESSY).feed("fmt a.rs --stdin", MESSY).exits(2);
}

#[test]
fn a_read_only_file_is_left_alone() {
    let scratch = project("").with("a.rs", MESSY);
    let mut permissions = scratch.0.join("a.rs").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(scratch.0.join("a.rs"), permissions).unwrap();
    scratch.run("fmt a.rs").exits(1).reports(&["cannot write `a.rs`: it is read-only"]);
    assert_eq!(scratch.read("a.rs"), MESSY);
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_whole_and_keeps_its_permissions_and_links() {
    use std::fs::{File, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    let scratch = project("").with("real/a.rs", MESSY);
    let (real, link) = (scratch.0.join("real/a.rs"), scratch.0.join("link.rs"));
    std::fs::set_permissions(&real, Permissions::from_mode(0o751)).unwrap();
    symlink("real/a.rs", &link).unwrap();
    let opened_before = File::open(&real).unwrap();
    scratch.run("fmt link.rs").exits(0);
    assert_eq!(std::io::read_to_string(opened_before).unwrap(), MESSY);
    assert_eq!(scratch.read("real/a.rs"), TIDY);
    assert!(link.is_symlink());
    let formatted = real.metadata().unwrap();
    assert_eq!(formatted.mode() & 0o777, 0o751);

    scratch.run("fmt link.rs").exits(0);
    assert_eq!(real.metadata().unwrap().ino(), formatted.ino());
}
