fsm_core::fsm! {
    machine Client(net: &mut Net) {
        events { Dial }
        error: NetError;
        catch NetError::Timeout => Backoff;
        state Offline { on Dial try { let socket = net.open()?; } => Online(socket); }
        state Online(socket: u8) { enter { net.greet(*socket)? } on Dial => Offline; }
        state Backoff { after 1s => Offline; }
    }
}
