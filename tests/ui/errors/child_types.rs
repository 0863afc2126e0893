#[derive(Clone)]
enum Input {
    Parry,
}

#[derive(Clone)]
enum Order {
    Halt,
}

enum Letter {
    Sealed,
}

struct Jammed;
struct Refused;

fsm_core::fsm! {
    machine Loner {
        state Idle;
    }

    #[fsm(child)]
    machine Attack(hits: &mut u32) {
        events: Input;
        state WindUp { on Parry => Over; after 1s => Over do { *hits += 1 } }
        final state Over;
    }

    #[fsm(child)]
    machine Reader {
        events: Letter;
        state Waiting { ignore Sealed; }
    }

    #[fsm(child)]
    async machine Download {
        state Busy;
    }

    #[fsm(child)]
    machine Printer {
        error: Jammed;
        state Printing;
    }
}

fsm_core::fsm! {
    machine LacksTheOption {
        state Running { run child: Loner(); }
    }
}

fsm_core::fsm! {
    machine IsNoMachine {
        state Running { run child: String(); }
    }
}

fsm_core::fsm! {
    machine IsUnknown {
        state Running { run child: Atack(); }
    }
}

fsm_core::fsm! {
    machine WrongType(name: &str) {
        state Running { run child: Attack(name); }
    }
}

fsm_core::fsm! {
    machine TooFew {
        state Running { run child: Attack(); }
    }
}

fsm_core::fsm! {
    machine TooMany(hits: &mut u32) {
        state Running { run child: Attack(hits, 2); }
    }
}

fsm_core::fsm! {
    machine OtherEvents(hits: &mut u32) {
        events: Order;
        state Running { run child: Attack(hits); forward Halt; }
    }
}

fsm_core::fsm! {
    machine Uncloned {
        events: Letter;
        state Running { run child: Reader(); forward _; }
    }
}

fsm_core::fsm! {
    async machine NotAwaited {
        state Running { run child: Download(); }
    }
}

fsm_core::fsm! {
    async machine Awaited(hits: &mut u32) {
        state Running { run child: Attack(hits).await; }
    }
}

fsm_core::fsm! {
    machine CannotFail {
        state Running { run child: Printer(); }
    }
}

fsm_core::fsm! {
    machine OtherErrors {
        error: Refused;
        state Running { run child: Printer(); }
    }
}

fsm_core::fsm! {
    machine Deaf {
        events: Input;
        error: Jammed;
        state Running { run child: Printer(); forward Parry; }
    }
}

fsm_core::fsm! {
    #[derive(Clone)]
    machine Cloned(hits: &mut u32) {
        state Running { run child: Attack(hits); }
    }
}

fn main() {}
