fsm_core::fsm! {
    pub machine Gun(parts: &mut Parts) {
        events { Pull, Load, Recoil }
        state Ready { on Pull => Checking; }
        state Checking {
            always if parts.is_empty() => Empty;
            always => Firing;
        }
        state Firing {
            enter { parts.fire(); raise!(Recoil); }
            on Recoil => Ready do { parts.eject() }
        }
        state Empty { on Load => Ready; }
    }
}
