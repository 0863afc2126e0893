//! Machines that are not public, and of which little is used.

struct Secret(u8);

mod inner {
    renamed::fsm! {
        #[fsm(crowd, drive, fields, serde)]
        pub(super) machine Hidden(secret: &mut super::Secret) {
            events { Never(u8), Sent { unread: u8 } }
            phases { uncalled }
            state Shut(unread: u8 = 0) {
                enter { secret.0 += 1 }
                on Never | Sent => Open;
            }
            state Open { after 1s => Shut; }
        }
    }
}

/// Runs a private machine, and one declared within the function.
#[must_use]
pub fn entries() -> u8 {
    renamed::fsm! {
        machine Local(secret: &mut Secret) {
            events { Unsent }
            state Outer {
                history Before;
                enter { secret.0 += 1 }
                state Inner { on Unsent => Before; }
            }
        }
    }
    let mut secret = Secret(0);
    inner::Hidden::start(&mut secret).stop(&mut secret);
    Local::start(&mut secret).stop(&mut secret);
    secret.0
}

#[test]
fn private_machines_run() {
    assert_eq!(entries(), 2);
}
