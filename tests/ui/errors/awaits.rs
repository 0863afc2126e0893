fsm_core::fsm! {
    machine Blocking {
        state Idle { await read() => Idle; }
    }

    async machine Port {
        state Idle {
            await Some(byte) = read() => Idle;
            await byte = read().await => Idle;
            await byte = => Idle;
            await byte = open()?.read() => Idle;
        }
    }

    async machine Phased {
        phases { wait }
        state Idle { await read() => Idle; }
    }

    async machine Plain {
        state Idle { await byte = 3_u8 => Idle do { drop(byte) } }
    }

    async machine Polling {
        state Idle {
            await read() => Idle;
            every 10ms do {}
        }
    }
}

async fn read() -> Option<u8> {
    None
}

fn main() {}
