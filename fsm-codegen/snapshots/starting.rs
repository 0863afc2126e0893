fsm_core::fsm! {
    #[fsm(const_new, start_in)]
    machine Order(shop: &mut Shop) {
        events { Pay(u32), Ship }
        state Open(items: u8 = 0) { on Pay(sum) => Paid(sum); after 10min => Closed; }
        state Paid(sum: u32) { enter { shop.book(*sum) } on Ship => Closed; }
        final state Closed;
    }
}
