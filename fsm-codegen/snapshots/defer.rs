fsm_core::fsm! {
    pub machine Printer(office: &mut Office) {
        events { Print(Job), Finish }
        state Idle { on Print(job) => Busy do { office.print(job) } }
        state Busy {
            defer Print;
            on Finish => Idle;
        }
    }
}
