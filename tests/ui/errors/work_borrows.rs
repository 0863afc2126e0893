fn is_known(name: String) -> bool {
    name.is_empty()
}

fsm_core::fsm! {
    machine Greeter {
        events { Name(String) }
        state Idle { on Name(name) if is_known(name) => Idle; }
    }

    machine Binder {
        events { Name(Option<String>) }
        state Idle { on Name(name) if let Some(known) = name => Idle do { drop(known) } }
    }

    machine Hunter(seen: &mut Vec<u32>) {
        state Idle {
            exit { seen.clear() }
            when let Some(prey) = seen.first() => Chase(*prey);
        }
        state Chase(prey: u32) { after 1s => Idle; }
    }

    machine Typist {
        events { Enter }
        state Typing(draft: String = String::new()) {
            on Enter try { let word = draft.trim(); } => Sent(word.len(), draft);
        }
        final state Sent(length: usize, text: String);
    }

    #[fsm(const_new)]
    machine Notebook {
        final state Open(title: String = String::from("Notes"));
    }
}

fn main() {}
