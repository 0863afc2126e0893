fsm_core::fsm! {
    #[derive(Debug)]
    pub machine Hunter(body: &mut Body) {
        events { See(Prey), Reach, Lose }
        state Idle { on See(prey) => Chase(prey); }
        state Chase(prey: Prey) {
            update(dt) { body.run_at(prey, dt) }
            on Reach if body.is_near(prey) => Attack(prey);
            on Lose => Idle;
        }
        state Attack(prey: Prey, blows: u32 = 0) {
            on Reach do { *blows += 1 }
            on Lose => Idle do { body.eat(prey) }
        }
    }
}
