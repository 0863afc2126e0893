use core::time::Duration;

struct Refused;

fn open() -> Result<u8, Refused> {
    Ok(1)
}

fn patience() -> Result<Duration, Refused> {
    Err(Refused)
}

fsm_core::fsm! {
    machine Careless {
        events { Dial }
        catch _ => Offline;
        state Offline {
            enter { open()?; }
            on Dial do { return Err(Refused) }
        }
    }

    machine Client {
        events { Dial }
        error: Refused;
        error: Duration;
        catch => Offline;
        catch refusal: Refused => Offline;
        state Offline {
            on Dial => Online(open()?);
            after patience()? => Offline;
            catch _ { println!("refused") }
        }
        state Online(socket: u8, spare: u8 = open()?);
    }
}

fn main() {
    Careless::start();
    let _: Result<Client, Refused> = Client::start();
}
