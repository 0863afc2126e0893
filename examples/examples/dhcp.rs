//! A DHCP client that gets a lease, declines one, renews, and outlives its server.
//!
//! The machine is in `examples/src/dhcp/mod.rs`, and the scene in `demo.rs` beside it.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(fsm_examples::dhcp::demo()?.print()?)
}
